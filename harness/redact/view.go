package redact

import (
	"bytes"
	"encoding/hex"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// A view is text as somebody could read it, and the way back to the bytes that
// it was read from.
type view struct {
	text []byte
	// put makes byte i of the text read as b.
	put func(i int, b byte, kind Kind)
	// draft marks text that was still changing, so that a value in it may be
	// only the start of one.
	draft bool
	// seams holds the places where a full row was joined to the next on a guess.
	seams map[int]bool
}

// mask replaces a range of the text. White space and backslashes stay, since
// their encodings have no stand-in of the same length, and so do a path's slashes.
func (v view) mask(start, end int, kind Kind) {
	for i := start; i < end; {
		r, n := utf8.DecodeRune(v.text[i:])
		if r > ' ' && r != '\\' && r != 0x7f && (!kind.isName() || r != '/' && r != '@' && r != ':') {
			for j, b := range []byte(standIn(r, n)) {
				v.put(i+j, b, kind)
			}
		}
		i += n
	}
}

// standIn returns a character as wide as r, and of n bytes as r is.
func standIn(r rune, n int) string {
	if n == 1 {
		return "x"
	}
	return [...][3]string{
		2: {"\u034f", "×", "×"},
		3: {"\u20d2", "⨯", "ｘ"},
		4: {"\U000e0100", "𝗑", "𠂭"},
	}[n][width(r)]
}

func width(r rune) int {
	// The zero condition does not follow the locale, as the terminal does not.
	return (&runewidth.Condition{StrictEmojiNeutral: true}).RuneWidth(r)
}

// A decoder reads one unit from the start of p: the byte that it stands for,
// or -1 for none, and its length.
type decoder func(p []byte) (b, n int)

// decoded returns the view of v's text from start to end, as next reads it.
func (v view) decoded(start, end int, next decoder) view {
	type unit struct{ start, n int32 }
	text, units := make([]byte, 0, end-start), make([]unit, 0, end-start)
	for i := start; i < end; {
		b, n := next(v.text[i:end])
		if b >= 0 {
			text, units = append(text, byte(b)), append(units, unit{int32(i), int32(n)})
		}
		i += n
	}
	return view{text: text, draft: v.draft, put: func(i int, b byte, kind Kind) {
		last := int(units[i].start + units[i].n - 1)
		if units[i].n <= 2 { // the byte itself, perhaps after a backslash
			v.put(last, b, kind)
			return
		}
		const digits = "0123456789abcdef"
		v.put(last-1, digits[b>>4], kind)
		v.put(last, digits[b&15], kind)
	}}
}

// hexAfter reads prefix and two hexadecimal digits.
func hexAfter(p []byte, prefix string) (b, n int, ok bool) {
	var one [1]byte
	if n = len(prefix) + 2; len(p) < n || string(p[:len(prefix)]) != prefix {
		return 0, 0, false
	}
	_, err := hex.Decode(one[:], p[n-2:n])
	return int(one[0]), n, err == nil
}

// markEscapes reads the arguments of an OSC 633 mark, one a line.
func markEscapes(p []byte) (int, int) {
	if b, n, ok := hexAfter(p, `\x`); ok {
		return b, n
	}
	switch {
	case p[0] == ';':
		return '\n', 1
	case bytes.HasPrefix(p, []byte(`\\`)):
		return '\\', 2
	}
	return int(p[0]), 1
}

// textEscapes reads the escapes of URLs, JSON and shells, and drops colours.
func textEscapes(p []byte) (int, int) {
	if p[0] != '%' && p[0] != '\\' && p[0] >= ' ' {
		return int(p[0]), 1
	}
	for _, csi := range []string{"\x1b[", `\e[`, `\033[`, `\x1b[`, `\u001b[`} {
		if rest, ok := bytes.CutPrefix(p, []byte(csi)); ok {
			return -1, min(len(p), len(p)-len(bytes.TrimLeft(rest, "0123456789;:?"))+1)
		}
	}
	for _, prefix := range []string{"%", `\x`, `\u00`} {
		if b, n, ok := hexAfter(p, prefix); ok {
			return b, n
		}
	}
	switch {
	case p[0] == 1 || p[0] == 2: // readline's brackets around colours
		return -1, 1
	case p[0] != '\\' || len(p) == 1:
	case p[1] == 'n' || p[1] == 'r' || p[1] == 't':
		return '\n', 2
	case p[1] >= ' ' && !isWord(p[1]):
		return int(p[1]), 2
	}
	return int(p[0]), 1
}

// hasEscapes reports whether textEscapes may read a line as other text.
func hasEscapes(line []byte) bool {
	if bytes.IndexByte(line, '\\') >= 0 || bytes.IndexByte(line, 0x1b) >= 0 {
		return true
	}
	for i := bytes.IndexByte(line, '%'); i >= 0; i = bytes.IndexByte(line, '%') {
		if _, _, ok := hexAfter(line[i:], "%"); ok {
			return true
		}
		line = line[i+1:]
	}
	return false
}

// A sheet gathers text from scattered bytes of a tape.
type sheet struct {
	text  []byte
	from  []int32 // -1 where no byte drew it
	seams map[int]bool
}

func (s *sheet) add(b byte, from int32) { s.text, s.from = append(s.text, b), append(s.from, from) }

// scan searches the sheet and empties it.
func (s *sheet) scan(f *finder, t *tape, draft bool) {
	f.scan(view{text: s.text, draft: draft, seams: s.seams, put: func(i int, b byte, kind Kind) {
		at := s.from[i]
		// "ann" on the way to "annotate" is no name. What stays on the screen is
		// judged by the line that it ends up in.
		if at < 0 || draft && kind.isName() && !t.lost[at] {
			return
		}
		// A chain that has been masked once is not walked again.
		for ; at >= 0 && t.masked[at] != b; at = t.earlier[at] - 1 {
			t.masked[at] = b
		}
	}})
	s.text, s.from, s.seams = s.text[:0], s.from[:0], nil
}
