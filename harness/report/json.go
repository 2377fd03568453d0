package report

import (
	"encoding/json"
	"io"

	"github.com/shellac-harness/shellac/replayer/judge"
)

// JSON returns a reporter that writes one line for each result.
func JSON(out io.Writer) Reporter {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return jsonLines{encoder}
}

type jsonLines struct{ encoder *json.Encoder }

func (j jsonLines) Add(r Result) error {
	if r.Faults == nil {
		r.Faults = []judge.Fault{}
	}
	return j.encoder.Encode(r)
}

func (jsonLines) Close() error { return nil }
