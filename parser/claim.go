package parser

import (
	"bytes"
	"slices"
	"strings"
)

// A claim is what a mark says that the command line is.
type claim struct {
	made  bool
	inE   bool   // by an E mark, not by an option of C
	blank bool   // it holds nothing to run
	args  []byte // a copy of the E's, which those below are parts of
	text  []byte // the first argument
	more  []byte // the later arguments, each after its semicolon
	nonce []byte // the last of those
}

func (c *claim) readE(args []byte) {
	c.args = append(c.args[:0], args...)
	c.text, c.more, c.nonce = c.args, nil, nil
	if i := bytes.IndexByte(args, ';'); i >= 0 {
		c.text, c.more, c.nonce = c.args[:i], c.args[i:], c.args[i:]
		for i = 0; i >= 0; i = bytes.IndexByte(c.nonce, ';') {
			c.nonce = c.nonce[i+1:]
		}
	}
	if bytes.IndexByte(c.text, '\\') >= 0 {
		c.text = unescape(c.text[:0], c.text)
	}
	if bytes.IndexByte(args[:len(args)-len(c.more)], '\r') >= 0 {
		// bash leaves newlines unescaped in a long line, and the terminal driver adds returns.
		c.text = bytes.ReplaceAll(c.text, []byte("\r\n"), []byte("\n"))
	}
	c.made, c.inE, c.blank = true, true, len(bytes.TrimSpace(c.text)) == 0 && !c.severalLines()
}

// whole returns all arguments as lines: fish sends newlines as bare semicolons.
func (c *claim) whole() []byte {
	return unescape(bytes.Clone(c.text), bytes.ReplaceAll(c.more, []byte{';'}, []byte{'\n'}))
}

// readC takes the line from the options of a C, unless an E has given it.
func (c *claim) readC(m *rawMark) {
	if c.made || len(m.args) == 0 {
		return
	}
	var text string
	if value, ok := m.option("cmdline_url="); ok {
		value, _ = cutArg(value)
		text = percentDecode(string(value))
	} else if value, ok := m.option("cmdline="); ok {
		text = unquote(string(value))
	}
	c.made, c.inE, c.blank = text != "", false, strings.TrimSpace(text) == ""
	c.text, c.more, c.nonce = []byte(text), nil, nil
}

// empty reports a script's way of saying that it saw nothing run.
func (c *claim) empty() bool { return c.made && c.blank }

// severalLines guesses, without the screen, that the last argument is no nonce.
func (c *claim) severalLines() bool {
	return bytes.ContainsAny(c.nonce, " \t\\'\"") || string(c.nonce) == "end"
}

// lines returns the claimed text where there is no screen to ask.
func (c *claim) lines() []byte {
	if c.severalLines() {
		return c.whole()
	}
	return c.text
}

// typedOut reports whether the screen bears out the keys, which are then the
// more exact: they hold no prompt, and no break that an editor made.
func typedOut(l *line, typed []byte, tabbed bool) bool {
	if len(typed) == 0 || len(l.earlier) > 0 {
		return false
	}
	return l.prompted && bytes.HasSuffix(l.piece, typed) || l.elided() || l.partial() && sameTail(l.piece, typed) ||
		!tabbed && (drawnAs(typed, l.piece) || trailed(l.piece, typed, false)) ||
		bytes.IndexByte(typed, '\t') < 0 && bytes.IndexByte(l.piece, '\n') >= 0 && showsLines(l.piece, typed, true)
}

// commandText decides between the screen and the claim, and reports whether it
// took the claim's text. The claim is exact where it is true, and the screen is
// true where it could be read.
func (p *Parser) commandText() (text []byte, claimed bool) {
	l, c, typed := &p.line, &p.claim, p.keys.line()
	screen := l.text()
	switch {
	case !c.made || c.empty():
		l.extend()
		if typedOut(l, typed, p.keys.tabbed) {
			return typed, false
		}
		return l.text(), false
	case len(c.more) > 0 && bytes.HasSuffix(screen, c.nonce) && !sameText(screen, c.text) && sameText(screen, c.whole()):
		return c.whole(), false
	case sameText(screen, c.text):
		return c.text, true
	}
	all := screen
	if !l.readline {
		all = slices.Concat(screen, []byte{'\n'}, l.after())
	}
	if len(c.nonce) > 0 && showsLines(all, c.whole(), true) {
		return c.whole(), false
	}
	if showsLines(all, c.text, !l.readline) || sameText(typed, c.text) || (len(typed) == 0 || !sameText(typed, screen)) && (unreadable(l, screen, c.text) || p.misdrawn(screen)) {
		return c.lines(), !c.severalLines()
	}
	l.extend()
	return l.text(), false
}

// unreadable reports that the screen cannot be held against a claim.
func unreadable(l *line, screen, claimed []byte) bool {
	if len(screen) == 0 || l.prompted || l.elided() || trailed(screen, claimed, l.suggests && !l.readline) {
		return true
	}
	if l.partial() && (bytes.Contains(squeeze(screen), squeeze(claimed[len(claimed)/2:])) || !l.readline && sameTail(screen, claimed)) {
		return true
	}
	// The screen cannot tell a typed tab from a move to the right prompt.
	if head, _, tab := bytes.Cut(claimed, []byte{'\t'}); tab && bytes.HasPrefix(squeeze(screen), squeeze(head)) && len(squeeze(screen)) < len(squeeze(claimed)) {
		return true
	}
	// A job's notice or a list of completions came between, and the line was drawn again.
	last := screen[bytes.LastIndexByte(screen, '\n')+1:]
	return len(l.earlier) == 0 && len(last) < len(screen) && !l.readline && bytes.HasSuffix(last, claimed)
}

// trailed reports whether the screen has the claimed text and then what is no
// part of the line: a right prompt after a wide gap, or the suggestion that an
// editor left behind. The rest of a chain is neither.
func trailed(screen, claimed []byte, suggests bool) bool {
	rest, ok := bytes.CutPrefix(screen, claimed)
	more := bytes.TrimLeft(rest, " ")
	gap := len(rest)-len(more) >= 4 && !bytes.HasPrefix(more, []byte("#"))
	return ok && (gap || suggests && bytes.IndexByte(rest, '\n') < 0) && bytes.IndexAny(more, "&|;") != 0
}

// tailLen is how much of the end of a long line stands for all of it.
const tailLen = 64

func sameTail(a, b []byte) bool {
	a = squeeze(a)
	return len(a) >= tailLen && bytes.HasSuffix(squeeze(b), a[len(a)-tailLen:])
}

// showsLines reports whether the screen has the claimed lines, each but the
// first perhaps behind a continuation prompt. If more, other rows may follow.
func showsLines(screen, claimed []byte, more bool) bool {
	if more && bytes.HasPrefix(squeeze(screen), squeeze(claimed)) && endsRow(screen, len(squeeze(claimed))) {
		return true
	}
	first := true
	for want := range bytes.Lines(claimed) {
		var row []byte
		row, screen, _ = bytes.Cut(screen, []byte{'\n'})
		row, want = squeeze(row), squeeze(want)
		if !bytes.HasSuffix(row, want) || first && len(row) != len(want) {
			return false
		}
		first = false
	}
	return more || len(bytes.TrimSpace(screen)) == 0
}

// endsRow reports whether a row of screen ends after n bytes that are not space.
func endsRow(screen []byte, n int) bool {
	for row := range bytes.Lines(screen) {
		if n -= len(squeeze(row)); n <= 0 {
			break
		}
	}
	return n == 0
}

// sameText compares without regard to space, which editors indent, expand and wrap.
func sameText(a, b []byte) bool {
	return bytes.Equal(a, b) || len(a) > 0 && bytes.Equal(squeeze(a), squeeze(b))
}

func squeeze(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for _, c := range text {
		if c > ' ' {
			out = append(out, c)
		}
	}
	return out
}
