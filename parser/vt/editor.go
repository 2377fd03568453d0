package vt

import "bytes"

// An EditorCapture reads what a line editor shows after its prompt. Unlike a
// plain capture it leaves out a right prompt, joins the rows that the editor
// wrapped by hand, and notices when the prompt is drawn over.
type EditorCapture struct{ *Capture }

type editor struct {
	prompt []byte // the cells left of the start, as they were
	joins  bool   // the last row that scrolled away ran on into the next
}

// rightPromptIndent is how far from the margin a right prompt may end.
const rightPromptIndent = 4

// CaptureEditor starts a capture at the cursor, taken to be at the end of a prompt.
func (t *Terminal) CaptureEditor(limit Limit) EditorCapture {
	c := &Capture{t: t, clip: Clip{Limit: limit}, editor: &editor{}}
	c.Restart()
	return EditorCapture{c}
}

// Bytes returns the text, valid until the next use of the capture or the
// terminal. Past the limit, only its start is dependable.
func (c EditorCapture) Bytes() []byte {
	c.readScreen()
	return c.clip.buf
}

// Line is Bytes, less perhaps some empty rows at the end. One row of ASCII is
// not copied: its cells are its text.
func (c EditorCapture) Line() []byte {
	s := c.s
	if s == nil || c.begun {
		return c.Bytes()
	}
	c.checkPrompt()
	for y := c.y + 1; y < len(s.rows); y++ {
		if s.rows[y].n > 0 {
			return c.Bytes()
		}
	}
	r := s.rows[c.y]
	if end := r.skipASCII(c.x); end == r.n || !r.spilled && r.n >= s.cols-rightPromptIndent && skipped(r.cells[end]) {
		return r.cells[min(c.x, end):end]
	}
	return c.Bytes()
}

// Redrawn reports whether the prompt had been erased or drawn over when the
// text was last read. The text then starts at the left margin, with whatever
// prompt is there now.
func (c EditorCapture) Redrawn() bool { return c.moved }

// Scrolled reports whether some of the text has left the screen.
func (c EditorCapture) Scrolled() bool { return c.begun }

// OnFreshRow reports whether the cursor is at the left margin with nothing to
// see from there on.
func (t *Terminal) OnFreshRow() bool {
	for _, r := range t.s.rows[t.s.y:] {
		if r.inked() > 0 {
			return false
		}
	}
	return t.s.x == 0
}

// dropRightPrompt erases what lies beyond a gap right of the cursor, if that is
// at the end of a prompt. Text that is typed over it later cannot be told apart.
func (s *screen) dropRightPrompt(r *row) {
	if r.n >= s.cols-rightPromptIndent && r.n >= s.x+2 && white(r.cells[s.x]) && white(r.cells[s.x+1]) {
		r.n = s.x
	}
}

func (e *editor) start(s *screen) {
	r := s.rows[s.y]
	if r.n > s.x {
		s.dropRightPrompt(r)
	}
	if e.prompt, e.joins = e.prompt[:0], false; s.x > 0 {
		e.prompt = append(e.prompt, r.cells[:min(s.x, r.n)]...)
	}
}

func (c *Capture) checkPrompt() {
	if c.begun {
		return
	}
	if r := c.s.rows[c.y]; c.moved || !bytes.HasPrefix(r.cells[:r.n], c.editor.prompt) {
		c.y, c.x, c.moved = c.s.lineStart(c.y), 0, true
	}
}

func (c *Capture) readEditor() {
	c.checkPrompt()
	buf, x, begun, joins := c.clip.buf, c.x, c.begun, c.editor.joins
	for y, last := c.y, c.s.lastRow(); y <= last; y, x, begun = y+1, 0, true {
		buf, joins = c.appendEdited(buf, c.s.rows[y], x, begun, joins)
	}
	c.clip.buf = buf
}

// appendEdited appends a row from column x, and reports whether it runs on.
// zsh erases the row that it has just wrapped into, which drops its wrap flag.
func (c *Capture) appendEdited(buf []byte, r *row, x int, begun, joined bool) ([]byte, bool) {
	if begun && !r.wrapped && !joined {
		buf = append(buf, '\n')
		for x < r.n && skipped(r.cells[x]) { // fish indents by moving the cursor
			x++
		}
	}
	if r.spilled && r.n >= c.s.cols-1 {
		return r.appendText(buf, x, r.n, false), true
	}
	end := r.skipASCII(x)
	if x < end {
		buf, x = append(buf, r.cells[x:end]...), end
	}
	if r.n < c.s.cols-rightPromptIndent {
		end = r.n
	}
	for end < r.n && !skipped(r.cells[end]) {
		end++
	}
	if x < end {
		buf = r.appendText(buf, x, end, false)
	}
	return buf, false
}

// skipped reports whether the cursor passed over a cell without printing, which
// is how most right prompts are reached.
func skipped(c byte) bool { return c == cellBlank || c == cellTabFill || c >= cellTab }

func white(c byte) bool { return c == ' ' || skipped(c) }
