package vt

const tabWidth = 8

// resetTabStops sets the default stops from a column to the right margin.
func (t *Terminal) resetTabStops(from int) {
	t.tabStops = t.tabStops[:min(from, t.s.cols)]
	for x := len(t.tabStops); x < t.s.cols; x++ {
		t.tabStops = append(t.tabStops, x%tabWidth == 0)
	}
}

// nextStop returns the next tab stop from x in a direction, or the margin.
func (t *Terminal) nextStop(x, dir int) int {
	for x += dir; x > 0 && x < t.s.cols-1 && !t.tabStops[x]; {
		x += dir
	}
	return min(max(x, 0), t.s.cols-1)
}

// tab moves to the next stop. Where it crosses only blank cells it is kept as
// a tab; across text, it is a cursor move.
func (t *Terminal) tab() {
	s := t.s
	r, from := s.rows[s.y], s.x
	if from >= s.cols-1 {
		// The cursor has nowhere to go, but the logical line still holds a tab.
		if x := r.before(from); x >= 0 {
			r.combine(x, []byte{'\t'})
		} else if from == r.n {
			r.splitTab(from)
		}
		return
	}
	s.x = t.nextStop(from, 1)
	if s.x-from > maxTabWidth {
		return
	}
	for x := from; x < min(s.x, r.n); x++ {
		if r.span(x) > 0 || r.cells[x] == cellTail {
			return
		}
	}
	r.reach(s.x)
	fill(r.cells[from:s.x], cellTabFill)
	r.cells[from], r.mixed = cellTab|byte(s.x-from), true
}

// splitTab makes two tabs of one that ends at column end, if it is wide enough.
func (r *row) splitTab(end int) {
	x := end - 1
	for x > 0 && r.cells[x] >= cellTab {
		x--
	}
	last := x
	for x > 0 && r.cells[x] == cellTabFill {
		x--
	}
	if x < last && r.cells[x] >= cellTab && r.span(x) == last+1-x {
		r.cells[x]--
		r.cells[last] = cellTab | 1
	}
}
