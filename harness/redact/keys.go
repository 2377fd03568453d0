package redact

import (
	"bytes"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser/vt"
)

// An editor puts keys together into lines, as a shell's would.
type editor struct {
	*window
	line    []int32 // offsets of the bytes on the line
	cursor  int
	changed bool
	// secret is set for a line that answers a password prompt, and typed holds
	// every byte of it, rubbed out or not.
	secret bool
	typed  []int32

	lines, drafts sheet
}

func (w *window) scanInput(last bool) {
	ed := editor{window: w}
	var tokens vt.Tokenizer
	fed := 0
	for _, h := range w.events {
		if h.Code != cast.Input {
			continue
		}
		tokens.Feed(w.in.raw[fed:h.in], ed.key) // the keys of events that have left
		if len(ed.typed) == 0 {
			ed.secret = asksForSecret(w.out.raw[:h.out])
		}
		fed = h.in + h.n
		tokens.Feed(w.in.raw[h.in:fed], ed.key)
	}
	tokens.Flush(ed.key)
	if !last {
		ed.copyDraft()
		ed.line = nil
	}
	ed.enter()
	ed.lines.scan(w.finder, &w.in, false)
	ed.drafts.scan(w.finder, &w.in, true)
}

var secretPrompt = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(passw|pass ?phrase|passcode|kennwort|contraseña|mot de passe|senha|пароль|密码|密碼|パスワード|암호|` +
		`\b(pin|token|secret|otp|api.?key|(verification|security|one-time|2fa|mfa) code)\b).*[:：?›»]\s*$`)
})

// AsksForSecret reports whether a row of the screen reads as a prompt for a password.
func AsksForSecret(row string) bool { return secretPrompt().MatchString(row) }

// asksForSecret reports whether output ends in a prompt for a password. A log
// does not say whether the terminal was echoing.
func asksForSecret(output []byte) bool {
	var line []byte
	vt.Tokens(lineEnd(output, maxPrompt), func(t vt.Token) {
		if t.Kind == vt.Text {
			line = append(line, t.Data...)
		} else if t.Kind == vt.OSC && bytes.HasSuffix(t.Data, []byte("33;B")) {
			line = nil // the shell's own prompt, whatever folder it names
		}
	})
	return secretPrompt().Match(line)
}

func (ed *editor) key(t vt.Token) {
	switch t.Kind {
	case vt.Text:
		ed.insert(int32(t.Start), int32(t.End))
	case vt.Control, vt.CSI:
		ed.edit(string(t.Data), t.Kind == vt.Control)
	case vt.Escape:
		// An arrow in application mode is ESC O and a letter, which then comes as text.
		if next := int(t.End); string(t.Data) == "O" && next < len(ed.in.raw) {
			ed.edit(string(ed.in.raw[next]), false)
			ed.in.lost[next] = true
		}
	default:
		ed.scan(ed.in.span(int(t.Start), int(t.End)))
	}
}

func (ed *editor) insert(start, end int32) {
	var offsets []int32
	for at := start; at < end; at++ {
		if !ed.in.lost[at] {
			offsets = append(offsets, at)
		}
	}
	ed.line, ed.typed = slices.Insert(ed.line, ed.cursor, offsets...), append(ed.typed, offsets...)
	ed.cursor += len(offsets)
	ed.changed = true
}

func (ed *editor) edit(key string, control bool) {
	switch key {
	case "\r", "\n", "\x03", "\x04":
		ed.enter()
	case "\x7f", "\b":
		ed.delete(ed.step(-1), ed.cursor)
	case "3~":
		ed.delete(ed.cursor, ed.step(1))
	case "\x15":
		ed.delete(0, ed.cursor)
	case "D", "\x02":
		ed.cursor = ed.step(-1)
	case "C", "\x06":
		ed.cursor = ed.step(1)
	case "H", "\x01":
		ed.cursor = 0
	case "F", "\x05":
		ed.cursor = len(ed.line)
	default:
		if control && !ed.secret { // completion, history or a search: what follows is another word
			ed.enter()
		}
	}
}

// step returns the place one character to the left or right of the cursor.
func (ed *editor) step(by int) int {
	i := ed.cursor + by
	for i > 0 && i < len(ed.line) && !utf8.RuneStart(ed.in.raw[ed.line[i]]) {
		i += by
	}
	return max(0, min(i, len(ed.line)))
}

func (ed *editor) delete(from, to int) {
	ed.copyDraft()
	for _, at := range ed.line[from:to] {
		ed.in.lost[at] = true
	}
	ed.line, ed.cursor = slices.Delete(ed.line, from, to), from
}

func (ed *editor) copyDraft() {
	if len(ed.drafts.text) > stride {
		ed.drafts.scan(ed.finder, &ed.in, true)
	}
	if ed.changed {
		ed.copy(&ed.drafts, ed.line[max(0, ed.cursor-maxValue):min(len(ed.line), ed.cursor+maxValue)])
	}
	ed.changed = false
}

func (ed *editor) copy(s *sheet, offsets []int32) {
	for _, at := range offsets {
		s.add(ed.in.raw[at], at)
	}
	s.add('\n', -1)
}

func (ed *editor) enter() {
	if ed.secret && len(ed.typed) > 0 {
		ed.remove(ed.pick(ed.line), 0, len(ed.line), Password)
		ed.pick(ed.typed).mask(0, len(ed.typed), Password)
	}
	ed.copy(&ed.lines, ed.line)
	ed.line, ed.typed, ed.cursor, ed.secret = nil, nil, 0, false
}

func (ed *editor) pick(offsets []int32) view {
	var s sheet
	ed.copy(&s, offsets)
	return view{text: s.text, put: func(i int, b byte, _ Kind) { ed.in.masked[offsets[i]] = b }}
}
