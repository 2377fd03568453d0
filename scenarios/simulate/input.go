package simulate

import (
	"strings"

	"github.com/shellac-harness/shellac/parser/vt"
)

const ctrlC, ctrlU = '\x03', '\x15'

// Input passes a client's keys on, with the faults that concern them.
type Input struct {
	// Losing says that this is the command whose text [LostText] is to lose.
	Losing bool

	faults    Faults
	tokenizer vt.Tokenizer
	pasting   bool
	line      strings.Builder
	last      string
}

// Input returns a filter for one terminal's input.
func (fs Faults) Input() *Input { return &Input{faults: fs} }

// Filter returns what the shell gets of keys. If they submit a command that it
// will not run, dropped says why.
func (in *Input) Filter(keys []byte) (passed []byte, dropped Fault) {
	losing := in.Losing && in.faults.Has(LostText)
	if !losing && !in.faults.Has(DroppedDuplicate) {
		return keys, ""
	}
	for i, key := range keys {
		// A byte that makes no token, or ends a sequence, is a key such as an arrow
		// or part of the reply to a query. Those pass.
		typed := key >= 0x80
		in.tokenizer.Feed(keys[i:i+1], func(t vt.Token) {
			if typed = typed || t.Kind == vt.Text || t.Kind == vt.Control; t.Kind == vt.CSI {
				in.pasting = string(t.Data) == "200~" || in.pasting && string(t.Data) != "201~"
			}
		})
		enter := (key == '\r' || key == '\n') && !in.pasting
		switch {
		case !typed:
		case key == ctrlC || key == ctrlU:
			in.line.Reset()
		case losing:
			if enter {
				dropped = LostText
			}
			continue
		case !enter:
			in.line.WriteByte(key)
		case in.repeats():
			// The line is already in the editor, so it is erased there.
			passed, dropped = append(passed, ctrlU), DroppedDuplicate
		}
		passed = append(passed, key)
	}
	return passed, dropped
}

// repeats ends the line. Ctrl+U erases one row in zsh and fish, so a paste of
// several is let through.
func (in *Input) repeats() bool {
	line, last := in.line.String(), in.last
	in.line.Reset()
	in.last = line
	return line != "" && line == last && !strings.ContainsAny(line, "\r\n")
}
