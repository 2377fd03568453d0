package vt

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible makes recorded text safe to print on a terminal. Control characters,
// bidirectional controls and invalid UTF-8 are shown as escapes such as \x1b
// and \u202e; newlines and tabs are kept.
func Visible(s string) string {
	var b strings.Builder
	done := 0
	for i := 0; i < len(s); {
		r, n := utf8.DecodeRuneInString(s[i:])
		escape := ""
		switch {
		case r == '\n' || r == '\t':
		case r == '\r':
			escape = `\r`
		case r < ' ' || r == del || r == utf8.RuneError && n == 1:
			escape = fmt.Sprintf(`\x%02x`, s[i])
		case r > del && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			escape = fmt.Sprintf(`\u%04x`, r)
		}
		if escape != "" {
			b.WriteString(s[done:i])
			b.WriteString(escape)
			done = i + n
		}
		i += n
	}
	if done == 0 {
		return s
	}
	return b.String() + s[done:]
}
