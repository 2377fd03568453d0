package vt

import (
	"bytes"
	"cmp"
)

// Before a prompt, zsh and fish get to a fresh row without knowing where the
// cursor is. They print a mark, pad it with spaces to exactly one row's width,
// and return: at the left margin that stays on the row, and anywhere else it
// wraps. Then they cover the row's start and return again:
//
//	zsh:  % SPACES CR SPACE CR     (as many spaces as the mark is wide)
//	fish: ⏎ SPACES CR ⏎ SPACE CR
//
// The shape is recognised rather than the glyph, which users change, and the
// mark and its padding are then taken off the screen.

// padding describes the first carriage return of what may be such a mark.
type padding struct {
	end    int64 // the offset after it; 0 if there is none
	x      int   // where the cursor was
	y      int64 // counted like screen.gone
	spaces int   // how many spaces led up to it
	width  int   // the width that it implies, where that is not the screen's
}

// maxCover is the most bytes that come between the two carriage returns.
const maxCover = 64

func (t *Terminal) carriageReturn() {
	s := t.s
	if r := s.rows[s.y]; t.padding.end != 0 || s.x > 0 && (r.wrapped || s.x == s.cols || s.x > 1 && r.cells[s.x-1] == ' ' && white(r.cells[s.x-2])) {
		t.watchForMark(r)
	}
	s.x = 0
}

func (t *Terminal) watchForMark(r *row) {
	s, pad := t.s, t.padding
	t.padding = padding{}
	if pad.end != 0 && pad.y == s.gone+int64(s.y) && t.covers(pad, r) {
		zsh := s.x == 0 || r.cells[0] == ' '
		t.removeMark(pad, r)
		if zsh && t.OnEOLMark != nil {
			t.OnEOLMark()
		}
		return
	}
	if s.x == 0 || s.x > r.n || t.textEnd != t.z.offset-1 {
		return
	}
	if w := t.impliedWidth(); w > 0 {
		t.padding = padding{t.z.offset, s.x, s.gone + int64(s.y), w - 1, w}
		return
	}
	if !r.wrapped && s.x < s.cols {
		return
	}
	spaces := r.spacesBefore(s.x)
	if spaces == s.x && s.x < s.cols && s.y > 0 && s.rows[s.y-1].n == s.cols {
		spaces += s.rows[s.y-1].spacesBefore(s.cols)
	}
	if spaces >= s.cols/2 {
		t.padding = padding{t.z.offset, s.x, s.gone + int64(s.y), spaces, 0}
	}
}

// impliedWidth returns the length of the cursor's line, if that is only a default
// mark and spaces for another width: the screen's is a guess, or the shell has
// not yet heard of a resize.
func (t *Terminal) impliedWidth() int {
	const narrowest = 20
	s := t.s
	first := s.lineStart(s.y)
	r, w := s.rows[first], (s.y-first)*s.cols+s.x
	if c := r.cells[0]; w == s.cols || w < narrowest || c != '%' && c != '#' && !isRune(c) || r.inked() != 1 {
		return 0
	}
	for _, r := range s.rows[first+1 : s.y+1] {
		if r.inked() > 0 {
			return 0
		}
	}
	return w
}

func (r *row) spacesBefore(x int) int {
	cells := r.cells[:x]
	for len(cells) >= len(spaces) && string(cells[len(cells)-len(spaces):]) == spaces {
		cells = cells[:len(cells)-len(spaces)]
	}
	for len(cells) > 0 && cells[len(cells)-1] == ' ' {
		cells = cells[:len(cells)-1]
	}
	return x - len(cells)
}

// covers reports whether what came since the padding is the shell covering its mark.
func (t *Terminal) covers(pad padding, r *row) bool {
	w, sent := t.s.x, int(min(t.z.offset-1-pad.end, maxCover))
	cols := cmp.Or(pad.width, t.s.cols)
	if sent == maxCover || w > r.n || pad.spaces+w < cols {
		return false
	}
	if sent == w && r.spacesBefore(w) == w {
		return true
	}
	// fish's glyph is one or two cells wide, and never a letter or digit.
	return (w == 2 || w == 3) && r.cells[w-1] == ' ' && (isRune(r.cells[0]) || r.cells[0] == '~') && pad.spaces >= cols-2 && r.before(w-1) == 0
}

func (t *Terminal) removeMark(pad padding, r *row) {
	s := t.s
	if pad.width > 0 {
		s.y, s.x = s.lineStart(s.y), 0
		s.eraseInDisplay(0)
		if t.unsized {
			t.Resize(pad.width, len(s.rows))
			t.unsized = true
		}
		return
	}
	if pad.x < s.cols && s.y > 0 {
		above := s.rows[s.y-1]
		above.n = min(above.n, pad.x)
	}
	r.n, r.unasked, r.wrapped = 0, r.wrapped || r.unasked, false
	s.x = 0
}

// zshMarkEnd ends with what follows zsh's default mark, at any width.
var zshMarkEnd = append(bytes.Repeat([]byte{' '}, MaxCols), "\r \r"...)

// skipMark is the fast path for zsh's default mark at the start of an empty
// row, where it leaves nothing. It returns the index after it, or i.
func (t *Terminal) skipMark(w *window, i uint) uint {
	s := t.s
	if r := s.rows[s.y]; s.x != 0 || r.n != 0 || r.wrapped || t.padding.end != 0 {
		return i
	}
	from, rest := w.skipColours(i+1), zshMarkEnd[MaxCols+1-s.cols:]
	if !bytes.HasPrefix(w[from:], rest) {
		return i
	}
	i = from + uint(len(rest))
	t.z.offset = t.base + int64(i)
	if t.OnEOLMark != nil {
		t.OnEOLMark()
	}
	return i
}
