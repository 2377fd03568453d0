package parser

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/shellac-harness/shellac/parser/vt"
)

const maxTyped = 64 << 10

// keys follows what is typed. It is only ever supporting evidence: completion,
// history and key bindings make a line out of keys in ways that it cannot see.
type keys struct {
	z       vt.Tokenizer
	seen    bool   // the stream comes with its input
	typed   []byte // since the last line was taken
	enters  int    // typed, and not yet accounted for by a line
	cancel  bool   // Ctrl+C came last, on a line that was not entered
	pressed bool   // a key has come since this was cleared
	ahead   bool   // more had been typed than the last line took
	edits   bool   // a key has come at this line's prompt
	pasting bool   // inside a bracketed paste
	tabbed  bool   // Tab was pressed on this line, and not pasted
	afterCR bool
}

// read takes one token of input. The terminal's own replies are not keys.
func (k *keys) read(tok vt.Token) {
	if tok.Kind != vt.Text && tok.Kind != vt.Control {
		k.pasting = tok.Kind == vt.CSI && string(tok.Data) == "200~"
		return
	}
	k.seen, k.pressed = true, true
	c, afterCR := tok.Data[0], k.afterCR
	k.afterCR = c == '\r'
	switch {
	case tok.Kind == vt.Text:
		k.add(tok.Data)
	case c == '\r' || c == '\n' && !afterCR:
		k.add([]byte{'\n'})
		k.enters, k.cancel = k.enters+1, false
	case c == '\t':
		k.add(tok.Data)
		k.tabbed = k.tabbed || !k.pasting
	case c == '\b' || c == 0x7f:
		_, n := utf8.DecodeLastRune(k.typed)
		k.typed = k.typed[:len(k.typed)-n]
	case c == 0x03:
		k.typed, k.cancel, k.ahead, k.tabbed = k.typed[:0], k.enters == 0, false, false
	}
}

func (k *keys) add(text []byte) {
	k.typed = append(k.typed, text[:min(len(text), maxTyped-len(k.typed))]...)
}

// reachEditor notes that the next key goes to the line editor. Whole lines that
// came before its first key were read by a program.
func (k *keys) reachEditor() {
	if !k.edits || len(k.typed) == 0 {
		k.typed, k.enters = append(k.typed[:0], k.typed[bytes.LastIndexByte(k.typed, '\n')+1:]...), 0
	}
	k.edits = true
}

// line returns what was typed for the present line, if Enter has ended it and
// none of it came along with the line before.
func (k *keys) line() []byte {
	if k.ahead || !bytes.HasSuffix(k.typed, []byte{'\n'}) {
		return nil
	}
	return bytes.TrimSpace(k.typed)
}

// caughtUp reports that nothing has been typed beyond so many whole lines.
func (k *keys) caughtUp(lines int) bool {
	return !k.ahead && k.enters == lines && (len(k.typed) == 0 || lines > 0 && k.typed[len(k.typed)-1] == '\n')
}

// take accounts for the lines of a command.
func (k *keys) take(text string) {
	if k.seen {
		k.takeLines(1 + strings.Count(text, "\n"))
	}
}

func (k *keys) takeLines(lines int) {
	k.ahead = k.enters > lines || k.enters > 0 && !bytes.HasSuffix(k.typed, []byte{'\n'})
	k.typed, k.enters, k.cancel, k.pressed, k.edits = k.typed[:0], max(k.enters-lines, 0), false, false, false
	k.tabbed = false
}

// silent reports that nobody can have entered another line.
func (k *keys) silent() bool { return k.seen && k.enters == 0 && !k.pressed }
