package vt

import (
	"strings"
	"unicode/utf8"
)

// The largest screen; a larger size is cut to this.
const (
	MaxCols = 2000
	MaxRows = 500
)

// A Terminal is a tokenizer with a screen behind it. Its hooks are called from
// Write, in stream order and with the screen up to date, and must not call
// Write or Resize.
type Terminal struct {
	// OnOSC receives each OSC sequence: its payload, only to be read and only
	// during the call, and the stream offsets of the whole sequence.
	OnOSC func(payload []byte, start, end int64)

	// OnPaste is called when bracketed paste is turned on or off. Line editors
	// turn it on while they read a line.
	OnPaste func(on bool)

	// OnLineFeed is called after each line feed.
	OnLineFeed func()

	// OnEOLMark is called when zsh's end-of-line mark has been taken off the
	// screen. zsh prints it after a command and before its prompt hooks.
	OnEOLMark func()

	// Reply, when set, receives the answers to queries, as xterm.js gives them.
	Reply func([]byte)

	s, main, alt *screen // s is the one in use
	modes
	tabStops []bool
	unsized  bool // nobody has said how wide the screen is

	z       Tokenizer
	emit    func(Token)
	widths  *widthCache
	padding padding
	textEnd int64 // the offset at which text was last printed

	command command // the last CSI sequence that is not in recent

	// For the fast path.
	base    int64 // the offset of the window
	painted uint  // where in it text was last drawn
	recent  recent
	tail    tail
}

// New returns a blank terminal. A size of 0 means that it is not known: the
// screen is then 80 by 24, until zsh or fish gives its width away.
func New(cols, rows int) *Terminal {
	t := &Terminal{main: newScreen(clampSize(cols, rows)), unsized: cols <= 0}
	t.s, t.emit = t.main, t.apply
	t.resetTabStops(0)
	return t
}

func clampSize(cols, rows int) (int, int) {
	if cols <= 0 {
		cols = 80
	}
	if rows <= 0 {
		rows = 24
	}
	return min(max(cols, 2), MaxCols), min(rows, MaxRows)
}

// Write interprets the next bytes of the stream. It never fails.
func (t *Terminal) Write(p []byte) (int, error) {
	if len(p) == 1 {
		t.z.Feed(p, t.emit)
		return 1, nil
	}
	for rest, copied := p, false; len(rest) > 0; {
		next := rest
		if t.z.state == ground {
			if !copied && len(rest) < len(window{}) {
				rest, copied = t.tail.load(rest), true
			}
			t.base = t.z.offset
			n := t.run((*window)(rest[:len(window{})]))
			if t.z.offset, rest = t.base+int64(n), rest[n:]; n > windowSize/2 || len(rest) == 0 {
				continue // What stopped it may be whole in the next window.
			}
			next = rest[:min(len(rest), utf8.UTFMax)] // After one character, the fast path may take over again.
		}
		rest = rest[t.z.step(next, t.emit):]
	}
	return len(p), nil
}

// Offset returns the number of bytes interpreted so far.
func (t *Terminal) Offset() int64 { return t.z.offset }

// Pending returns the offset at which an incomplete sequence or character
// began, or [Terminal.Offset] if there is none.
func (t *Terminal) Pending() int64 {
	if t.z.state == ground {
		return t.z.offset
	}
	return t.z.start
}

// Size returns the size of the screen.
func (t *Terminal) Size() (cols, rows int) { return t.s.cols, len(t.s.rows) }

// Cursor returns the cursor's place on the screen, counted from 0.
func (t *Terminal) Cursor() (row, col int) { return t.s.y, min(t.s.x, t.s.cols-1) }

// AltScreen reports whether the alternate screen is showing.
func (t *Terminal) AltScreen() bool { return t.s != t.main }

// BracketedPaste reports whether the program has asked for bracketed paste.
func (t *Terminal) BracketedPaste() bool { return t.paste }

// Lines returns the visible rows, with tabs as spaces and no space at the end.
func (t *Terminal) Lines() []string {
	lines := make([]string, len(t.s.rows))
	var buf []byte
	for y, r := range t.s.rows {
		buf = r.appendText(buf[:0], 0, t.s.cols, false)
		lines[y] = strings.TrimRight(strings.ReplaceAll(string(buf), "\t", ""), " ")
	}
	return lines
}

// apply is the general path: [Terminal.run] is a short cut to the same result.
func (t *Terminal) apply(tok Token) {
	switch tok.Kind {
	case Text:
		t.print(tok.Data)
		t.textEnd = tok.End
	case Control:
		t.control(tok.Data[0])
	case CSI:
		if c := &t.command; c.parse(tok.Data) && c.do != nil {
			c.do(t, c)
		}
	case OSC:
		t.osc(tok.Data, tok.Start)
	case Escape:
		t.escape(tok.Data)
	case DCS:
		t.answerDCS(tok.Data)
	case Other:
	}
}

func (t *Terminal) osc(payload []byte, start int64) {
	if t.Reply != nil {
		t.answerOSC(payload)
	}
	if t.OnOSC != nil {
		t.OnOSC(payload, start, t.z.offset)
	}
}

func (t *Terminal) control(b byte) {
	switch b {
	case '\r':
		t.carriageReturn()
	case '\n', '\v', '\f':
		t.lineFeed()
	case '\b':
		t.backspace()
	case '\t':
		t.tab()
	case 0x0e:
		t.shift = 1
		t.noteModes()
	case 0x0f:
		t.shift = 0
		t.noteModes()
	}
}

func (t *Terminal) lineFeed() {
	s := t.s
	if t.newline {
		s.x = 0
	} else if s.x >= s.cols {
		s.x = s.cols - 1
	}
	if s.y == s.bottom {
		s.scroll()
	} else if s.y+1 < len(s.rows) {
		s.y++
		s.rows[s.y].wrapped, s.rows[s.y].unasked = false, false
	}
	if t.OnLineFeed != nil {
		t.OnLineFeed()
	}
}

func (t *Terminal) backspace() {
	s := t.s
	switch {
	case !t.reverseWrap:
		s.x = max(min(s.x, s.cols-1)-1, 0)
	case s.x > 0:
		s.x--
	case s.y > s.top && s.y <= s.bottom && s.rows[s.y].wrapped:
		s.rows[s.y].wrapped = false
		s.y, s.x = s.y-1, s.cols-1
	}
}

func (t *Terminal) escape(data []byte) {
	s := t.s
	switch string(data) {
	case "7":
		t.saveCursor()
	case "8":
		t.restoreCursor()
	case "E":
		s.x = 0
		s.index()
	case "D":
		s.x = min(s.x, s.cols-1)
		s.index()
	case "M":
		s.x = min(s.x, s.cols-1)
		if s.y == s.top {
			s.insertRows(s.top, 1)
		} else {
			s.y = max(s.y-1, 0)
		}
	case "H":
		t.tabStops[min(s.x, s.cols-1)] = true
	case "c":
		t.useAltScreen(false)
		t.bringCapturesHome()
		t.softReset()
		t.resetTabStops(0)
		t.s.eraseInDisplay(2)
		t.s.eraseInDisplay(3)
		t.s.x, t.s.y = 0, 0
	default:
		if len(data) == 2 && (data[0] == '(' || data[0] == ')') {
			t.graphics[data[0]-'('] = data[1] == '0'
			t.noteModes()
		}
	}
}

func (t *Terminal) softReset() {
	s := t.s
	t.modes = modes{}
	s.top, s.bottom, s.savedX, s.savedY = 0, len(s.rows)-1, 0, s.gone
}

func (t *Terminal) saveCursor() { t.s.savedX, t.s.savedY = t.s.x, t.s.gone+int64(t.s.y) }

func (t *Terminal) restoreCursor() {
	t.moveTo(t.s.savedX, int(max(t.s.savedY-t.s.gone, 0)))
	s := t.s
	for _, c := range s.captures {
		if c.editor != nil && !c.begun && c.y == s.y && c.x == s.x {
			s.dropRightPrompt(s.rows[s.y])
		}
	}
}

// moveTo puts the cursor as near to a place on the screen as it may go.
func (t *Terminal) moveTo(x, y int) {
	s := t.s
	s.x, s.y = min(max(x, 0), s.cols-1), min(max(y, 0), len(s.rows)-1)
	if t.origin {
		s.y = min(max(s.y, s.top), s.bottom)
	}
}

func (t *Terminal) useAltScreen(on bool) {
	if on == t.AltScreen() {
		return
	}
	from := t.s
	if t.s = t.main; on {
		if t.alt == nil {
			t.alt = newScreen(from.cols, len(from.rows))
		}
		t.s = t.alt
		resetRows(t.alt.rows)
		t.alt.top, t.alt.bottom = 0, len(from.rows)-1
	}
	t.s.x, t.s.y = from.x, from.y
	t.padding = padding{}
}
