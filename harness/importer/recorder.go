package importer

import (
	"bytes"

	"github.com/segmentio/encoding/json"

	"github.com/shellac-harness/shellac/cast"
)

// readRecorder reads what "Terminal: Record Terminal Session" puts on the
// clipboard: an array of events, with no times.
func readRecorder(p *pass) {
	t := p.terminal(only)
	for piece := range p.pieces('{') {
		var e struct {
			Type string
			Data json.RawMessage
			cast.Size
		}
		if !piece.leaf || json.Unmarshal(piece.text, &e) != nil {
			if bytes.Contains(piece.text, []byte(`"data"`)) {
				p.skip()
			}
			continue
		}
		switch e.Type {
		case "output":
			p.emitJSON(t, cast.Event{Code: cast.Output, Data: e.Data})
		case "input", "sendText":
			p.emitJSON(t, cast.Event{Code: cast.Input, Data: e.Data})
		case "resize":
			p.resize(t, 0, e.Size)
		}
	}
}
