package importer

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// An unescaper reads the backslash escapes of C, JSON, JavaScript, Python, Rust
// and the shells. It keeps a backslash that starts none.
type unescaper struct {
	// fish escapes punctuation too.
	fish bool
	// inMark says that a mark is open. Its arguments have escapes of
	// their own, whose backslash is often not doubled.
	inMark bool
}

func (u *unescaper) unescape(text []byte) []byte {
	out := make([]byte, 0, len(text))
	lastEscape := -1 // where the last ESC is in out
	ended := false   // it came inside a mark
	for {
		before, after, found := bytes.Cut(text, []byte(`\`))
		if out = append(out, before...); lastEscape >= 0 && opensMark(out[lastEscape:]) {
			u.inMark, lastEscape = true, -1
		}
		if !found {
			return out
		}
		from, n := len(out), 0
		if lastEscape == from-1 && lastEscape >= 0 && !u.fish && !bytes.HasPrefix(after, []byte(`\`)) && ended {
			out = append(out, '\\') // ESC \ with its backslash not doubled
		} else if out, n = u.one(out, after); n == 0 {
			out = append(out, '\\')
		}
		switch text = after[n:]; out[from] {
		case 0x1b:
			u.inMark, lastEscape, ended = false, from, u.inMark
		case '\a':
			u.inMark = false
		}
	}
}

func opensMark(text []byte) bool {
	return bytes.HasPrefix(text, []byte("\x1b]633;")) || bytes.HasPrefix(text, []byte("\x1b]133;"))
}

// one appends the escape that follows a backslash, and returns its length.
func (u *unescaper) one(out, text []byte) ([]byte, int) {
	if len(text) == 0 {
		return out, 0
	}
	b := text[0]
	if i := strings.IndexByte("abeEfnrtv\\'\"`/", b); i >= 0 {
		return append(out, "\a\b\x1b\x1b\f\n\r\t\v\\'\"`/"[i]), 1
	}
	switch {
	case b == 'x' || b == 'X':
		value, n := digits(text[1:], 16, 2)
		if n == 2 && (!u.inMark || u.fish || value != ';' && value != '\\' && value != '\n') {
			return append(out, byte(value)), 3
		}
	case b == 'u' && bytes.HasPrefix(text, []byte("u{")):
		if value, n := digits(text[2:], 16, 6); n > 0 && bytes.HasPrefix(text[2+n:], []byte("}")) {
			return utf8.AppendRune(out, value), n + 3
		}
	case b == 'u':
		value, n := digits(text[1:], 16, 4)
		if n == 4 && utf16.IsSurrogate(value) && bytes.HasPrefix(text[5:], []byte(`\u`)) {
			low, m := digits(text[7:], 16, 4)
			return utf8.AppendRune(out, utf16.DecodeRune(value, low)), 7 + m
		} else if n == 4 {
			return utf8.AppendRune(out, value), 5
		}
	case b == 'U':
		if value, n := digits(text[1:], 16, 8); n == 8 {
			return utf8.AppendRune(out, value), 9
		}
	case b >= '0' && b <= '7':
		value, n := digits(text, 8, 3)
		return append(out, byte(value)), n
	case b == 'c' && u.fish && len(text) > 1:
		return append(out, text[1]&0x1f), 2
	case u.fish && (b|0x20 < 'a' || b|0x20 > 'z'):
		return append(out, b), 1
	}
	return out, 0
}

// digits reads a number of at most most digits.
func digits(text []byte, base, most int) (value rune, n int) {
	for n < min(len(text), most) {
		digit, err := strconv.ParseUint(string(text[n]), base, 8)
		if err != nil {
			break
		}
		value, n = value*rune(base)+rune(digit), n+1
	}
	return value, n
}

// uncaret undoes cat -v, and the pictures of controls such as ␛. It takes only
// the controls that programs send: ^C, for one, is how the terminal itself
// shows that key. M- is taken only where it makes a whole character.
func uncaret(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		n := 1
		if char, length := meta(text); length > 0 {
			out, n = append(out, char...), length
		} else if text[0] == '^' && len(text) > 1 && strings.IndexByte("[GHIMNO@", text[1]) >= 0 {
			out, n = append(out, text[1]&0x1f), 2
		} else if r, size := utf8.DecodeRune(text); r >= '␀' && r <= '␟' {
			out, n = append(out, byte(r-'␀')), size
		} else {
			out = append(out, text[0])
		}
		text = text[n:]
	}
	return out
}

// meta reads a character whose bytes are each written as M-x or M-^x.
func meta(text []byte) (char []byte, n int) {
	for len(text) > n+2 && text[n] == 'M' && text[n+1] == '-' && !utf8.FullRune(char) {
		b := text[n+2]
		// M-^ is itself a byte, which only ever starts a character.
		if n += 3; b == '^' && len(char) > 0 && n < len(text) {
			b, n = text[n]^0x40, n+1
		}
		char = append(char, b|0x80)
	}
	if !utf8.Valid(char) {
		return nil, 0
	}
	return char, n
}
