package vt

// Resize changes the size of the screen. As in xterm.js, the main screen's
// lines are wrapped again, except the cursor's, which the shell redraws. Text
// that no longer fits stays in the captures.
func (t *Terminal) Resize(cols, rows int) {
	t.unsized = cols <= 0
	cols, rows = clampSize(cols, rows)
	if c, r := t.Size(); c == cols && r == rows {
		return
	}
	t.main.resize(cols, rows, true)
	if t.alt != nil {
		t.alt.resize(cols, rows, false)
	}
	t.resetTabStops(len(t.tabStops))
	t.padding = padding{}
}

func (s *screen) resize(cols, height int, reflow bool) {
	used := s.rows[:s.lastRow()+1]
	for _, c := range s.captures {
		c.y = min(c.y, len(used)-1)
	}
	saved := s.savedY - s.gone - int64(s.y)
	if reflow && cols != s.cols {
		used = s.reflow(used, cols)
	}
	for _, r := range used {
		r.widen(cols)
	}
	for len(used) > height && s.y > 0 {
		for _, c := range s.captures {
			c.scrolled(used[0])
		}
		used, s.y, s.gone = used[1:], s.y-1, s.gone+1
	}
	rows := append(make([]*row, 0, height), used[:min(len(used), height)]...)
	for len(rows) < height {
		rows = append(rows, newRow(cols))
	}
	s.setRows(rows)
	if cols != s.cols {
		s.cols, s.x = cols, min(s.x, cols)
	}
	s.savedY = min(s.gone+int64(s.y)+saved, s.gone+int64(height-1))
	for _, c := range s.captures {
		c.y = min(c.y, height-1)
	}
}

// reflow wraps rows again at a new width, and moves the cursor and the
// captures along with their text.
func (s *screen) reflow(rows []*row, cols int) []*row {
	var out []*row
	cursor := s.y
	starts := make([][2]int, len(s.captures))
	for y := 0; y < len(rows); {
		end := y + 1
		for end < len(rows) && rows[end].wrapped {
			end++
		}
		keep := y <= s.y && s.y < end || end == y+1 && rows[y].n <= cols
		if !keep {
			out = append(out, newRow(cols))
			out[len(out)-1].wrapped, out[len(out)-1].unasked = rows[y].wrapped, rows[y].unasked
		}
		for ; y < end; y++ {
			if keep {
				out = append(out, rows[y])
			}
			if y == s.y {
				cursor = len(out) - 1
			}
			for i, c := range s.captures {
				if c.y == y {
					starts[i] = [2]int{len(out) - 1, c.x}
					if !keep {
						starts[i] = placeAfter(out[len(out)-1].n+c.x, len(out)-1, cols)
					}
				}
			}
			if !keep {
				out = pour(out, rows[y], cols)
			}
		}
	}
	for i, c := range s.captures {
		c.y, c.x = min(starts[i][0], len(out)-1), starts[i][1]
	}
	s.y = cursor
	return out
}

// placeAfter returns the row and column that lie n cells from the start of row y.
func placeAfter(n, y, cols int) [2]int { return [2]int{y + n/cols, n % cols} }

// pour copies the cells of src to the end of rows, wrapping at cols.
func pour(rows []*row, src *row, cols int) []*row {
	dst := rows[len(rows)-1]
	for x := 0; x < src.n; {
		c, span := src.cells[x], src.span(x)
		w := min(max(span, 1), cols)
		if dst.n+w > cols {
			dst = newRow(cols)
			dst.wrapped = true
			rows = append(rows, dst)
		}
		at := dst.n
		dst.mixed = true
		dst.n += copy(dst.cells[at:], src.cells[x:x+w])
		switch {
		case span == 0:
			dst.cells[at] = cellBlank
		case c >= cellTab:
			dst.cells[at] = cellTab | byte(w)
		case isRune(c) && c&runeLenMask == 0:
			dst.cells[at] |= 1 // not a cluster until it has its text
			dst.setCluster(at, src.appendCell(nil, x))
		case isRune(c):
			dst.needRunes()
			dst.runes[at] = src.runes[x]
		}
		x += max(span, 1)
	}
	return rows
}
