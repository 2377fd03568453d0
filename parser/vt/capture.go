package vt

import "math"

// A Capture collects the rendered text from one place on the screen onwards,
// as logical lines: soft wraps are joined, and tabs and printed spaces kept.
//
// If its start is erased together with text ahead of it, as by clear, it
// starts again where the erasure did. What a program drew on the alternate
// screen is in it only while that screen is showing.
type Capture struct {
	// OnSettle, when set, receives text as it scrolls out of the cursor's
	// reach, whatever the limit. The bytes are valid only during the call.
	OnSettle func(text []byte)

	t     *Terminal
	s     *screen // nil once stopped
	y, x  int     // where the text that is still on screen starts
	begun bool    // clip holds at least one row
	moved bool
	clip  Clip

	editor  *editor // set for a capture of a line editor's text
	settled int     // how much of clip is final; the rest is a copy of the screen
}

// Capture starts a capture at the cursor. Several may be open at once; stop
// each when it is no longer needed.
func (t *Terminal) Capture(limit Limit) *Capture {
	c := &Capture{t: t, clip: Clip{Limit: limit}}
	c.Restart()
	return c
}

// CaptureLine starts a capture at the start of the cursor's logical line, or
// of as much of it as is on screen.
func (t *Terminal) CaptureLine(limit Limit) *Capture {
	c := t.Capture(limit)
	c.y, c.x = t.s.lineStart(t.s.y), 0
	return c
}

// Restart empties the capture, stopped or not, and starts it again at the cursor.
func (c *Capture) Restart() {
	if s := c.t.s; c.s != s {
		c.detach()
		c.s = s
		s.captures = append(s.captures, c)
	}
	c.y, c.x, c.begun, c.moved, c.settled = c.s.y, c.s.x, false, false, 0
	c.clip.Reset()
	if c.editor != nil {
		c.editor.start(c.s)
		return
	}
	// What pwsh leaves below a line, spaces or the end of a right prompt, is no
	// part of what is printed over it.
	rows := c.s.rows
	for y, keep := c.y, c.x; y < len(rows); y, keep = y+1, 0 {
		if r := rows[y]; c.x == 0 {
			r.n = 0
		} else {
			r.n = max(r.inked(), min(r.n, keep))
		}
	}
}

// Stop ends the capture. Text goes on returning what it held then.
func (c *Capture) Stop() {
	c.readScreen()
	c.detach()
}

// Discard ends the capture and empties it.
func (c *Capture) Discard() {
	c.detach()
	c.clip.Reset()
	c.settled = 0
}

func (c *Capture) detach() {
	s := c.s
	if s == nil {
		return
	}
	last := len(s.captures) - 1
	for i, other := range s.captures[:last] {
		if other == c {
			s.captures[i] = s.captures[last]
		}
	}
	s.captures[last] = nil
	s.captures = s.captures[:last]
	c.s = nil
}

// Text returns the text up to the cursor or the last row with any, and the
// number of bytes that the limit left out of its middle.
func (c *Capture) Text() (text string, omitted int64) {
	c.readScreen()
	return c.clip.Text()
}

// Unsettled returns the part of the text that OnSettle has not been given.
// The bytes are valid until the next use of the capture or the terminal.
func (c *Capture) Unsettled() []byte {
	c.readScreen()
	return c.clip.buf[c.settled:]
}

// Hold remembers the present text for [Capture.Lend]. It costs no more than
// reading the screen, however long the text is. It returns [Capture.Len].
func (c *Capture) Hold() int64 {
	n := c.Len()
	c.clip.Hold()
	return n
}

// Lend returns what Text would have returned at the last Hold. It ends the
// capture, and the text is valid only until that is restarted.
func (c *Capture) Lend() (text string, omitted int64) {
	c.detach()
	c.settled = 0
	return c.clip.Lend()
}

// Len returns the length of the text, with what the limit leaves out.
func (c *Capture) Len() int64 {
	c.readScreen()
	return c.clip.dropped + int64(len(c.clip.buf))
}

// readScreen brings the copy of the screen at the end of clip up to date.
func (c *Capture) readScreen() {
	if c.s == nil {
		return
	}
	if c.clip.truncate(c.settled); c.editor != nil {
		c.readEditor()
		return
	}
	buf := c.s.appendText(c.clip.buf, c.y, c.x, c.begun)
	if shown := c.t.s; shown != c.s {
		buf = shown.appendText(buf, 0, 0, len(buf) > 0 && buf[len(buf)-1] != '\n')
	}
	c.clip.buf = buf
}

// appendText appends the screen's text from (y, x). If begun, text comes before it.
func (s *screen) appendText(dst []byte, y, x int, begun bool) []byte {
	for last := s.lastRow(); y <= last; y, x, begun = y+1, 0, true {
		r := s.rows[y]
		if begun && !r.wrapped && (!r.unasked || y < last || r.n > 0) {
			dst = append(dst, '\n')
		}
		if r.mixed {
			dst = r.appendText(dst, x, math.MaxInt, true)
		} else if x < r.n {
			dst = append(dst, r.cells[x:r.n]...)
		}
	}
	return dst
}

// scrolled is told of the top row as it leaves the screen.
func (c *Capture) scrolled(r *row) {
	if c.y > 0 {
		c.y--
	} else {
		c.settle(r)
	}
}

// settle makes the text of the capture's first row final.
func (c *Capture) settle(r *row) {
	if c.editor != nil {
		c.checkPrompt()
	}
	c.clip.truncate(c.settled)
	if need := 4*r.n + 2*word; cap(c.clip.buf)-c.settled < need {
		c.clip.reserve(need)
	}
	buf, from := c.clip.buf, len(c.clip.buf)
	if c.editor != nil {
		buf, c.editor.joins = c.appendEdited(buf, r, c.x, c.begun, c.editor.joins)
	} else {
		if c.begun && !r.wrapped {
			buf = append(buf, '\n')
		}
		buf = r.appendText(buf, c.x, math.MaxInt, true)
	}
	c.clip.buf, c.settled, c.x, c.begun = buf, len(buf), 0, true
	if c.OnSettle != nil && len(buf) > from {
		c.OnSettle(buf[from:])
	}
}

func (c *Capture) forgetScrolled() {
	c.clip.Held()
	c.clip.buf, c.clip.dropped, c.settled, c.begun = c.clip.buf[:0], 0, 0, false
}

// bringCapturesHome moves the captures that began on the alternate screen to
// the main one, once that is showing again.
func (t *Terminal) bringCapturesHome() {
	for t.alt != nil && !t.AltScreen() && len(t.alt.captures) > 0 {
		t.alt.captures[0].Restart()
	}
}
