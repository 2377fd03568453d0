package vt

import "encoding/binary"

// paint draws the text at i into the cursor's row, and skips the colour changes
// in it. It returns where it stopped: at the row's end, at anything else in the
// stream, or at a character whose width is zero or not yet known.
//
// It calls nothing, so that all it needs stays in registers.
func (t *Terminal) paint(w *window, i uint) uint {
	_ = w[0] // one check for nil
	s := t.s
	r := s.rows[s.y]
	x, cols := uint(s.x), uint(s.cols)
	_ = r.cells[cols+word] // the one check for r.word
	r.blankTo(s.x)
	for x < cols && i < windowSize {
		v := w.word(i)
		switch {
		case byte(v)-' ' < del-' ':
			if byte(v>>8) < ' ' { // one character, as between two colours
				r.word(x)[0], x, i = byte(v), x+1, i+1
				t.painted = i
				continue
			}
			stop := unprintable(v)
			for stop == 0 && x+word < cols && i < windowSize {
				binary.LittleEndian.PutUint64(r.word(x), v)
				v, x, i = w.word(i+word), x+word, i+word
				stop = unprintable(v)
			}
			n, to := min(firstSet(stop), cols-x), r.word(x)
			if x, i = x+n, i+n; x < uint(r.n) { // Cells past the row's end may hold anything.
				v ^= (v ^ binary.LittleEndian.Uint64(to)) &^ firstBytes[n]
			}
			binary.LittleEndian.PutUint64(to, v)
			t.painted = i
			continue
		case uint32(v) == resetColour:
			i += 4
			continue
		case uint16(v) == startCSI:
			if end, final := w.skipParams(i + 2); final == 'm' {
				i = end + 1
				continue
			}
		case byte(v) > del && x < uint(len(r.runes)) && t.widths != nil:
			// Only valid characters are ever in the cache, so a hit with the right
			// length also rules out surrogates and overlong forms.
			u, widths := uint32(v), t.widths
			var found byte
			var n uint
			if u&0xc0c0f0 == 0x8080e0 {
				found, n = widths[u&0x0f<<12|u&0x3f00>>2|u>>16&0x3f]-3<<4, 3
			} else if u&0xc0e0 == 0x80c0 {
				found, n = widths[u&0x1f<<6|u>>8&0x3f]-2<<4, 2
			} else if u&0xc0c0e0ff == 0x808080f0 {
				found, n = widths[u&0x1f00<<4|u>>10&0xfc0|u>>24&0x3f]-4<<4, 4
			}
			if found == 1+1 {
				r.runes[x], r.word(x)[0], x, i = u, cellRune|byte(n), x+1, i+n
				// Bars and rules repeat one character of three bytes.
				for ; (uint32(v>>24)^u)<<8 == 0 && n == 3 && x < cols && i < windowSize; x, i = x+1, i+3 {
					r.runes[x], r.word(x)[0], v = u, cellRune|3, w.word(i)
				}
			} else if found == 2+1 && x+1 < cols {
				r.runes[x], r.word(x)[0], r.word(x)[1], x, i = u, cellRune|cellWide|byte(n), cellTail, x+2, i+n
			} else {
				break
			}
			r.mixed, t.painted = true, i
			continue
		}
		break
	}
	if s := t.s; int(x) > s.x {
		s.x, r.n, t.textEnd = int(x), max(r.n, int(x)), t.base+int64(t.painted)
	}
	return i
}
