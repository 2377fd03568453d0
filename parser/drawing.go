package parser

import (
	"bytes"
	"regexp"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// This file holds what the parser knows of how an editor's drawing of a line
// differs from the line.

var spelled = regexp.MustCompile(`<[0-9a-f]{4}(?:[0-9a-f]{4})?>`)

// unspell undoes the <fe0f> that zsh shows for a character of no width.
func unspell(text []byte) []byte {
	const longest = 16 << 10 // of what zsh shows; and a line may be read at every few bytes
	if len(text) > longest || bytes.IndexByte(text, '<') < 0 {
		return text
	}
	return spelled.ReplaceAllFunc(text, func(code []byte) []byte {
		if n, _ := strconv.ParseInt(string(code[1:len(code)-1]), 16, 32); unicode.In(rune(n), unicode.M, unicode.Cf) {
			return utf8.AppendRune(nil, rune(n))
		}
		return code
	})
}

// drawnAs reports whether the screen has typed text as editors draw it: a tab as
// spaces, and a space where a wide character did not fit at the end of a row.
func drawnAs(typed, screen []byte) bool {
	for _, c := range typed {
		switch {
		case c == '\t' && len(screen) > 0 && screen[0] == ' ':
			screen = bytes.TrimLeft(screen, " ")
		case len(screen) > 0 && screen[0] == c:
			screen = screen[1:]
		case len(screen) > 1 && screen[0] == ' ' && screen[1] == c && c >= 0xe1: // No wide character starts with a lower byte.
			screen = screen[2:]
		default:
			return false
		}
	}
	return len(screen) == 0
}

// narrowest is the least width that people give a terminal.
const narrowest = 40

// misdrawn reports that the screen contradicts a claim only because the editor
// and the screen disagree on a width: the terminal's, or a character's. Editors
// that place the cursor themselves then draw over the line, or beside it.
func (p *Parser) misdrawn(screen []byte) bool {
	claimed, last := p.claim.text, p.run.cmd.Command
	// Where other scripts go wrong, they read bash's history, repeat a line or cut it.
	fromHistory := p.line.readline || !p.pastes && !p.pwsh
	if !p.guards && (fromHistory || string(claimed) == last || bytes.HasPrefix(screen, claimed)) {
		return false
	}
	if bytes.HasPrefix(screen, []byte("    ")) {
		return true // A right prompt has wrapped.
	}
	// The line is whole up to where they first disagree, unless it was drawn on other rows.
	const whole = narrowest / 2
	if i := bytes.IndexFunc(claimed, disputed); i >= 0 && bytes.HasPrefix(screen, claimed[:min(i, whole)]) {
		return true
	}
	head, onlyEnd := bytes.CutSuffix(claimed, screen)
	return len(claimed) > narrowest &&
		(bytes.HasPrefix(screen, claimed[:whole]) || onlyEnd && !bytes.HasSuffix(head, []byte(" ")) || string(screen) == last)
}

// disputed reports whether programs disagree on the width that a character adds.
func disputed(r rune) bool { return r >= 0x1f000 || unicode.In(r, unicode.M, unicode.Cf) }
