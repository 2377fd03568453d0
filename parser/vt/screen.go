package vt

import "slices"

// A screen is a grid of rows with a cursor: the main one or the alternate.
type screen struct {
	rows []*row // a window that slides along ring
	ring []*row
	cols int

	x, y        int // x is cols while a wrap is pending
	top, bottom int // the scrolling region, inclusive
	savedX      int
	savedY      int64 // counted like gone
	gone        int64 // rows that have scrolled away

	captures []*Capture
}

func newScreen(cols, rows int) *screen {
	s := &screen{cols: cols}
	all := make([]*row, rows)
	for y := range all {
		all[y] = newRow(cols)
	}
	s.setRows(all)
	return s
}

func (s *screen) setRows(rows []*row) {
	s.ring = make([]*row, 4*len(rows))
	s.rows = s.ring[:copy(s.ring, rows)]
	s.top, s.bottom = 0, len(rows)-1
}

// index moves the cursor down a row, or scrolls.
func (s *screen) index() {
	if s.y == s.bottom {
		s.scroll()
	} else if s.y+1 < len(s.rows) {
		s.y++
	}
}

// scrollUp scrolls the region.
func (s *screen) scrollUp(n int) {
	if s.top > 0 {
		s.deleteRows(s.top, n)
		return
	}
	for range min(n, s.bottom+1) {
		s.scroll()
	}
}

// scroll scrolls the region by a row. One that leaves the top of the screen goes to the captures.
func (s *screen) scroll() {
	if s.top > 0 {
		s.deleteRows(s.top, 1)
		return
	}
	r := s.rows[0]
	for _, c := range s.captures {
		c.scrolled(r)
	}
	r.reset()
	s.gone++
	if rows := s.rows; s.bottom+1 == len(rows) && len(rows)+1 < cap(rows) {
		rows = rows[1 : len(rows)+1]
		rows[len(rows)-1], s.rows = r, rows
		return
	}
	s.rows = s.ring[:copy(s.ring, s.rows)]
	copy(s.rows, s.rows[1:s.bottom+1])
	s.rows[s.bottom] = r
}

func (s *screen) deleteRows(y, n int) {
	region := s.rows[y : s.bottom+1]
	n = min(n, len(region))
	resetRows(region[:n])
	rotate(region, n)
	s.shiftCaptures(y, -n)
}

func (s *screen) insertRows(y, n int) {
	region := s.rows[y : s.bottom+1]
	n = min(n, len(region))
	rotate(region, len(region)-n)
	resetRows(region[:n])
	s.shiftCaptures(y, n)
}

// shiftCaptures keeps captures with their text when the rows below y move by n.
func (s *screen) shiftCaptures(y, n int) {
	for _, c := range s.captures {
		if c.y > y && c.y <= s.bottom {
			c.y = min(max(c.y+n, y), s.bottom)
		}
	}
}

func resetRows(rows []*row) {
	for _, r := range rows {
		r.reset()
	}
}

// rotate moves the first n rows to the end.
func rotate(rows []*row, n int) {
	slices.Reverse(rows[:n])
	slices.Reverse(rows[n:])
	slices.Reverse(rows)
}

// wrap takes the cursor to the start of the next row, as a continuation.
func (s *screen) wrap() {
	r := s.rows[s.y]
	r.n, r.spilled = min(r.n, s.x), true
	s.index()
	s.x = 0
	s.rows[s.y].wrapped = true
}

func (s *screen) eraseInRow(mode int) {
	r := s.rows[s.y]
	switch mode {
	case 0:
		r.eraseFrom(s.x)
		s.erased(s.y, s.x, s.y)
	case 1:
		r.erase(0, s.x+1)
	case 2:
		r.n, r.wrapped = 0, false
		s.erased(s.y, 0, s.y)
	}
}

func (s *screen) eraseInDisplay(mode int) {
	switch mode {
	case 0:
		s.rows[s.y].eraseFrom(s.x)
		for y := s.y + 1; y < len(s.rows); y++ {
			s.rows[y].reset()
		}
		s.erased(s.y, s.x, len(s.rows))
	case 1:
		s.eraseInRow(1)
		s.rows[s.y].wrapped = false
		if s.x+1 >= s.cols && s.y+1 < len(s.rows) {
			s.rows[s.y+1].wrapped = false
		}
		resetRows(s.rows[:s.y])
	case 2:
		resetRows(s.rows)
		s.erased(0, 0, len(s.rows))
	case 3:
		for _, c := range s.captures {
			c.forgetScrolled()
		}
	}
}

// erased moves back the captures whose start was erased along with text ahead
// of it: whatever is drawn there next is new. The erasure ran from (y, x) to
// the end of row last.
func (s *screen) erased(y, x, last int) {
	for _, c := range s.captures {
		if c.y <= last && (c.y > y || c.y == y && c.x > x) {
			c.y, c.x, c.moved = y, x, true
		}
	}
}

// lastRow returns the lowest row that holds the cursor or any text.
func (s *screen) lastRow() int {
	for y := len(s.rows) - 1; y > s.y; y-- {
		if r := s.rows[y]; r.n > 0 && !r.blank() {
			return y
		}
	}
	return s.y
}

func (r *row) blank() bool {
	for x := range r.n {
		if r.span(x) > 0 {
			return false
		}
	}
	return true
}

// inked returns the number of cells up to the last one that is not white space.
func (r *row) inked() int {
	n := r.n
	for n > 0 && white(r.cells[n-1]) {
		n--
	}
	return n
}

// lineStart returns the first row, on screen, of the logical line that holds row y.
func (s *screen) lineStart(y int) int {
	for y > 0 && s.rows[y].wrapped {
		y--
	}
	return y
}
