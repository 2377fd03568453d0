package timeline

import (
	"fmt"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
)

// describe words an event that is not output. It returns no kind for one that says nothing.
func describe(e cast.Event, runs map[int]string) (Kind, []byte) {
	note := func(label string) (Kind, []byte) { return Note, append([]byte(label), e.Data...) }
	switch e.Code {
	case cast.Input:
		return Input, e.Data
	case cast.Resize:
		return Resize, e.Data
	case cast.Step:
		if run, submits := runs[e.Number()]; submits {
			return Step, fmt.Appendf(nil, "%s: %s", e.Data, run)
		}
		return Step, e.Data
	case cast.Marker:
		return note("label: ")
	case cast.Exit:
		return note("the shell exited with status ")
	case cast.Unmet:
		return note("not as stated: ")
	case cast.Answer:
		return note("the client: ")
	case cast.Stop:
		if len(e.Data) > 0 {
			return note("the recording stops early: ")
		}
	}
	return "", nil
}

func meaning(m parser.Mark) string {
	switch m.Name {
	case "A":
		return "prompt starts"
	case "B":
		return "input starts"
	case "C":
		return "output starts"
	case "D":
		if code := m.Exit(); code != nil {
			return fmt.Sprint("command ends, exit ", *code)
		}
		return "command ends, with no code"
	case "E":
		if len(m.Args) == 0 || strings.TrimSpace(m.Args[0]) == "" {
			return "command text, empty"
		}
		return "command text"
	case "F", "G":
		return "continuation prompt"
	case "H", "I":
		return "right prompt"
	}
	return ""
}
