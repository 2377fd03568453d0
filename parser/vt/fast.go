package vt

import (
	"encoding/binary"
	"math/bits"
)

// This file is the fast path. It handles what is common and lies whole inside
// one write, and leaves everything else to the tokenizer. Bytes written one at
// a time never take it, which is how tests hold the two paths to one result.

// margin is how near to the end of a write the fast path goes, so that it can
// always load whole words.
const margin = 2 * word

// run interprets p from i, and returns the index of the first byte that it
// leaves to the tokenizer.
func (t *Terminal) run(p []byte, i int) int {
	base := t.z.offset - int64(i)
	for i+margin <= len(p) {
		b, next := p[i], i+1
		switch {
		case b >= ' ':
			if next = t.runText(p, i, base); next == i {
				t.z.offset = base + int64(i)
				return i
			}
		case b != esc:
			t.z.offset = base + int64(next)
			if b == '\r' {
				t.carriageReturn()
			} else if b == '\n' {
				t.lineFeed()
			} else {
				t.control(b)
			}
		default:
			if next = t.runSequence(p, i, base); next == i {
				t.z.offset = base + int64(i)
				return i
			}
		}
		i = next
	}
	t.z.offset = base + int64(i)
	return i
}

// unprintable sets the high bit of the first byte of v that is not printable
// ASCII. Later bytes may be wrong.
func unprintable(v uint64) uint64 {
	return (v | (v + lowBits) | ^(v + (0x80-' ')*lowBits)) & highBits
}

// notParam does the same for the first byte that is not a CSI parameter byte, 0x30 to 0x3f.
func notParam(v uint64) uint64 { return v&(0xf0*lowBits) ^ 0x30*lowBits }

func firstByte(mask uint64) int { return bits.TrailingZeros64(mask) / word }

// runText draws text, and skips the colour changes in it, up to the end of the row.
func (t *Terminal) runText(p []byte, i int, base int64) int {
	s := t.s
	if !t.plain() {
		return i
	}
	if s.x == s.cols {
		if p[i] >= del {
			return i
		}
		s.wrap()
	}
	r := s.rows[s.y]
	x, cols, cells, start := s.x, s.cols, r.cells, i
	if x > r.n {
		if p[i] >= del {
			return i
		}
		r.reach(x)
	}
	for x < cols && i+margin <= len(p) {
		v := binary.LittleEndian.Uint64(p[i:])
		stop := unprintable(v)
		if stop == 0 && x+word <= cols {
			binary.LittleEndian.PutUint64(cells[x:], v)
			x, i = x+word, i+word
			continue
		}
		k := min(firstByte(stop), cols-x)
		if x+k < r.n {
			old := ^uint64(0) << (k * word & 63)
			v = v&^old | binary.LittleEndian.Uint64(cells[x:])&old
		}
		binary.LittleEndian.PutUint64(cells[x:], v)
		x, i = x+k, i+k
		if p[i] == esc {
			end := skipColour(p, i)
			if end == i {
				break
			}
			i, start = end, end
			continue
		}
		if p[i] <= del {
			break
		}
		from := i
		if i, x = t.runRunes(r, p, i, x); i == from {
			break
		}
	}
	if i > start {
		t.textEnd = base + int64(i)
	}
	s.x, r.n = x, max(r.n, x)
	return i
}

// skipColour returns the end of the SGR sequence at i, or i if there is none.
func skipColour(p []byte, i int) int {
	if p[i+1] != '[' {
		return i
	}
	for j := i + 2; j+word <= len(p); j += word {
		if m := notParam(binary.LittleEndian.Uint64(p[j:])); m != 0 {
			if j += firstByte(m); p[j] == 'm' {
				return j + 1
			}
			break
		}
	}
	return i
}

// runRunes draws characters beyond ASCII whose width is known and not zero.
// Only valid characters are ever in the cache, so a hit also rules out surrogates.
func (t *Terminal) runRunes(r *row, p []byte, i, x int) (int, int) {
	widths, cols, cells, runes := t.widths, t.s.cols, r.cells, r.runes
	if widths == nil || runes == nil {
		return i, x
	}
	for x < cols && i+4 <= len(p) {
		u := binary.LittleEndian.Uint32(p[i:])
		var ch, least uint32
		var n int
		switch {
		case u&0xc0c0f0 == 0x8080e0:
			ch, least, n = u&0x0f<<12|u&0x3f00>>2|u>>16&0x3f, 0x800, 3
		case u&0xc0e0 == 0x80c0:
			ch, least, n = u&0x1f<<6|u>>8&0x3f, 0x80, 2
		case u&0xc0c0c0f8 == 0x808080f0:
			ch, least, n = u&0x07<<18|u&0x3f00<<4|u>>10&0xfc0|u>>24&0x3f, 0x10000, 4
		default:
			return i, x
		}
		if ch < least || ch >= uint32(len(widths)) {
			break
		}
		if w := widths[ch]; w == 1+1 {
			cells[x], runes[x] = cellRune|byte(n), u
			x++
		} else if w == 2+1 && x+1 < cols {
			cells[x], cells[x+1], runes[x] = cellRune|cellWide|byte(n), cellTail, u
			x += 2
		} else {
			break
		}
		i += n
	}
	return i, x
}

// runSequence interprets the sequence at i and returns its end, or i.
func (t *Terminal) runSequence(p []byte, i int, base int64) int {
	j := i + 2
	switch p[i+1] {
	case '[':
		for j < len(p) && p[j]&0xf0 == 0x30 {
			j++
		}
		if j == len(p) || p[j] < '@' || p[j] >= del {
			return i
		}
		if p[j] != 'm' {
			t.z.offset = base + int64(j+1)
			t.csi(p[i+2:j+1], base+int64(i))
		}
		return j + 1
	case ']':
		return t.runOSC(p, i, base)
	case '(':
		if p[j] == 'B' {
			t.graphics[0] = false
			return j + 1
		}
	case '=', '>':
		return j
	case '7', '8':
		t.escape(p[i+1 : j])
		return j
	}
	return i
}

func (t *Terminal) runOSC(p []byte, i int, base int64) int {
	for j := i + 2; j+word < len(p) && j-i < MaxPayload-word; j += word {
		v := binary.LittleEndian.Uint64(p[j:])
		controls := (v - ' '*lowBits) &^ v & highBits
		if controls == 0 {
			continue
		}
		j += firstByte(controls)
		end := j + 1
		if p[j] == esc && p[end] == '\\' {
			end++
		} else if p[j] != bel {
			break
		}
		t.z.offset = base + int64(end)
		t.osc(p[i+2:j], base+int64(i))
		return end
	}
	return i
}
