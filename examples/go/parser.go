// Package example is a small Go parser, to show how one is put under test: see parser_test.go.
package example

import (
	"io"

	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
)

// Parser takes what the screen shows from each C to the next D for a command's output.
type Parser struct {
	*vt.Terminal
	report func(parser.Command)
	output *vt.Capture
}

// New returns a parser for one stream.
func New(o parser.Options) io.WriteCloser {
	p := &Parser{Terminal: vt.New(o.Cols, o.Rows), report: o.OnEnd}
	p.OnOSC = func(payload []byte, _, _ int64) {
		switch mark, _ := parser.ParseMark(payload); {
		case mark.Name == "C" && p.output == nil:
			p.output = p.Capture(vt.Limit{})
		case mark.Name == "D" && mark.Exit() == nil:
			p.end(parser.NotRun, nil)
		case mark.Name == "D":
			p.end(parser.Finished, mark.Exit())
		}
	}
	return p
}

// Close ends the stream.
func (p *Parser) Close() error {
	p.end(parser.Unfinished, nil)
	return nil
}

func (p *Parser) end(status parser.Status, exit *int) {
	if p.output != nil {
		text, _ := p.output.Text()
		p.output.Discard()
		p.output = nil
		p.report(parser.Command{Output: text, Status: status, Exit: exit})
	}
}
