package vt

import (
	"encoding/binary"
	"unicode/utf8"
)

// This file is the fast path. It handles what is common and lies whole inside
// the window, and leaves everything else to the tokenizer. Bytes written one at
// a time never take it, which is how tests hold the two paths to one result.

// The first two bytes of a sequence or terminator, as they are in a word.
const (
	startCSI = esc | '['<<8
	startOSC = esc | ']'<<8
	endOSC   = esc | '\\'<<8
)

// run interprets the window from i, and returns the index of the first byte
// that it leaves to the tokenizer.
func (t *Terminal) run(i uint) uint {
	for {
		v := t.window.word(i)
		switch b := byte(v); {
		case uint16(v) == startCSI:
			end := t.window.skipParams(i + 2)
			if b = t.window.byte(end); b == 'm' { // Colours are not kept.
				i = end + 1
				continue
			}
			if b < '@' || b >= del {
				return i
			}
			c, key := t.recent.slot(t.window.word(i+2), end-i-1)
			if key == 0 || c.key != key {
				if !c.parse(t.window[i+2 : end+1]) {
					return i
				}
				c.key = key
			}
			t.z.start, i = t.base+int64(i), end+1
			t.z.offset = t.base + int64(i)
			c.do(t, c)
		case b-' ' < del-' ':
			s := t.s
			if !t.plain() {
				return i
			}
			if s.x == s.cols {
				s.wrap()
			}
			r := s.rows[s.y]
			r.reach(s.x)
			i = t.runText(r, i)
		case b == '\r':
			i++
			t.z.offset = t.base + int64(i)
			t.carriageReturn()
			if byte(v>>8) == '\n' {
				i++
				t.z.offset++
				t.lineFeed()
			}
		case uint16(v) == startOSC:
			end := t.window.skipString(i + 2)
			next := end + 1
			if t.window.byte(end) != bel {
				if next++; uint16(t.window.word(end)) != endOSC {
					return i
				}
			}
			t.z.offset = t.base + int64(next)
			t.osc(t.window[i+2:end:end], t.base+int64(i))
			i = next
		case b > del:
			if t.plain() {
				if next := t.runRunes(t.s.rows[t.s.y], i); next > i {
					i = next
					continue
				}
			}
			ch, n := utf8.DecodeRune(t.window[i:])
			if n == 1 {
				return i
			}
			t.put(ch)
			i += uint(n)
			t.textEnd = t.base + int64(i)
		case b == esc:
			switch b = byte(v >> 8); {
			case b == '=', b == '>':
				i += 2
			case b == '7', b == '8':
				t.escape(t.window[i+1 : i+2])
				i += 2
			case b == '(' && byte(v>>16) == 'B':
				t.graphics[0] = false
				i += 3
			default:
				return i
			}
		case b == 0:
			return i
		default:
			i++
			t.z.offset = t.base + int64(i)
			t.control(b)
		}
	}
}

// recent remembers short CSI sequences, of which programs use a few over and over.
type recent [64]command

// slot returns the place of the sequence whose bytes start v, and a key that is
// 0 if there are too many of them.
func (r *recent) slot(v uint64, size uint) (c *command, key uint64) {
	key = v << ((word - size) * 8)
	return &r[key*0x9e3779b97f4a7c15>>58], key
}

// runText draws printable ASCII, and skips the colour changes in it, up to the end of the row.
func (t *Terminal) runText(r *row, i uint) uint {
	x, cols := uint(t.s.x), uint(t.s.cols)
	for {
		low, high := unprintable(t.window.block(i).low()), unprintable(t.window.block(i).high())
		for low|high == 0 && x+blockSize < cols {
			*r.block(x), x, i = *t.window.block(i), x+blockSize, i+blockSize
			low, high = unprintable(t.window.block(i).low()), unprintable(t.window.block(i).high())
		}
		n, from, to := min(firstByte(low, high), cols-x), t.window.block(i), r.block(x)
		if x, i = x+n, i+n; x >= uint(r.n) {
			*to = *from // Cells past the row's end may hold anything.
		} else {
			mask := &firstBytes[n]
			binary.LittleEndian.PutUint64(to[:], to.low()&^mask.low()|from.low()&mask.low())
			binary.LittleEndian.PutUint64(to[word:], to.high()&^mask.high()|from.high()&mask.high())
		}
		if x == cols || uint16(t.window.word(i)) != startCSI {
			t.textEnd = t.base + int64(i)
			break
		}
		end := t.window.skipParams(i + 2)
		if t.window.byte(end) != 'm' {
			t.textEnd = t.base + int64(i)
			break
		}
		if i = end + 1; t.window.byte(i)-' ' >= del-' ' {
			break
		}
	}
	t.s.x, r.n = int(x), max(r.n, int(x))
	return i
}

// runRunes draws characters beyond ASCII whose width is known and not zero, and
// single spaces between them. Only valid characters are ever in the cache, so a
// hit with the right length also rules out surrogates and overlong forms.
func (t *Terminal) runRunes(r *row, i uint) uint {
	widths := t.widths
	if r.runes == nil || widths == nil {
		return i
	}
	x, cells := uint(t.s.x), r.cells[:t.s.cols]
	runes := r.runes[:len(cells)]
	for x < uint(len(cells)) {
		u := uint32(t.window.word(i))
		var found byte
		var n uint
		if u&0xc0c0f0 == 0x8080e0 {
			found, n = widths[u&0x0f<<12|u&0x3f00>>2|u>>16&0x3f]-3<<4, 3
		} else if u&0xc0e0 == 0x80c0 {
			found, n = widths[u&0x1f<<6|u>>8&0x3f]-2<<4, 2
		} else if u&0x80ff == 0x8000|' ' {
			cells[x], x, i = ' ', x+1, i+1
			continue
		} else if u&0xc0c0e0ff == 0x808080f0 {
			found, n = widths[u&0x1f00<<4|u>>10&0xfc0|u>>24&0x3f]-4<<4, 4
		} else {
			break
		}
		if found == 1+1 {
			cells[x], runes[x], x, i = cellRune|byte(n), u, x+1, i+n
			// Bars and rules repeat one character of three bytes.
			for ; n == 3 && (uint32(t.window.word(i))^u)<<8 == 0 && x < uint(len(cells)); x, i = x+1, i+3 {
				cells[x], runes[x] = cellRune|3, u
			}
		} else if found == 2+1 && x+1 < uint(len(cells)) {
			cells[x], cells[x+1], runes[x], x, i = cellRune|cellWide|byte(n), cellTail, u, x+2, i+n
		} else {
			break
		}
	}
	if s := t.s; int(x) > s.x {
		r.reach(s.x)
		s.x, r.n, r.mixed, t.textEnd = int(x), max(r.n, int(x)), true, t.base+int64(i)
	}
	return i
}
