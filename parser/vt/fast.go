package vt

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// This file is the fast path. It handles what is common and lies whole inside
// one write, and leaves everything else to the tokenizer. Bytes written one at
// a time never take it, which is how tests hold the two paths to one result.

var dels = bytes.Repeat([]byte{del}, margin)

// pad returns a short write with a margin of DEL after it. The fast path stops
// at DEL wherever it comes, so it can then go right up to the end of the write.
func (t *Terminal) pad(p []byte) []byte {
	if len(p) < 2 || len(p) > 1024 {
		return p
	}
	t.padded = append(append(t.padded[:0], p...), dels...)
	return t.padded
}

// margin is how near to the end of a write the fast path goes, so that it can
// always load a whole block.
const margin = 2 * word

// run interprets p from i, and returns the index of the first byte that it
// leaves to the tokenizer.
func (t *Terminal) run(p []byte, i int) int {
	base := t.z.offset - int64(i)
	for i+margin < len(p) {
		b, next := p[i], i+1
		switch {
		case b >= ' ':
			if next = t.runText(p, i, base); next == i {
				t.z.offset = base + int64(i)
				return i
			}
		case b != esc:
			t.z.offset = base + int64(next)
			switch b {
			case '\r':
				t.carriageReturn()
			case '\n':
				t.lineFeed()
			default:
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

// A block is what the fast path takes at once. Most runs of coloured text
// end within one, so that their length costs no branch.
type block [margin]byte

func (b *block) low() uint64  { return binary.LittleEndian.Uint64(b[:]) }
func (b *block) high() uint64 { return binary.LittleEndian.Uint64(b[word:]) }

// firstByte returns the index of the first byte of a block that has a bit set, or its size.
func firstByte(low, high uint64) int {
	n := bits.TrailingZeros64(low)
	return (n + bits.TrailingZeros64(high)&-(n>>6)) >> 3
}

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
		// Below U+0800 are characters that leave no trace, and a wide one may not fit.
		if p[i] >= del && (p[i] < 0xe0 || x+2 > cols || !utf8.FullRune(bytes.TrimRight(p[i:i+utf8.UTFMax], "\x7f"))) {
			return i
		}
		r.reach(x)
	}
	for x < cols && i+margin < len(p) {
		from, to := (*block)(p[i:]), (*block)(cells[x:])
		low, high := unprintable(from.low()), unprintable(from.high())
		if low|high == 0 && x+margin <= cols {
			*to, x, i = *from, x+margin, i+margin
			continue
		}
		k := min(firstByte(low, high), cols-x)
		if x+k >= r.n {
			*to = *from // Cells past the row's end may hold anything.
		} else {
			copy(to[:k], from[:])
		}
		if x, i = x+k, i+k; p[i] == esc {
			// Colours are not kept.
			end := skipParams(p, i+2)
			if p[end] != 'm' || p[i+1] != '[' {
				break
			}
			i, start = end+1, end+1
			continue
		}
		if p[i] <= del {
			break
		}
		before := i
		r.mixed = true
		if i, x = t.runRunes(r, p, i, x); i == before {
			break
		}
	}
	if i > start {
		t.textEnd = base + int64(i)
	}
	s.x, r.n = x, max(r.n, x)
	return i
}

// skipParams returns the index of the first byte from i on that is no CSI
// parameter or, if that is too near the end of p, of the ESC at i-2.
func skipParams(p []byte, i int) int {
	for j := i; j+word <= len(p); j += word {
		if m := notParam(binary.LittleEndian.Uint64(p[j:])); m != 0 {
			return j + bits.TrailingZeros64(m)>>3
		}
	}
	return i - 2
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
			// Bars and rules repeat one character of three bytes.
			for x++; n == 3 && x < cols && i+7 <= len(p) && (binary.LittleEndian.Uint32(p[i+3:])^u)<<8 == 0; x, i = x+1, i+3 {
				cells[x], runes[x] = cellRune|3, u
			}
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
		if j = skipParams(p, j); p[j] < '@' || p[j] >= del {
			return i
		}
		if t.z.offset = base + int64(j+1); p[j] == 'K' && j == i+2 {
			t.s.eraseInRow(0)
		} else if p[j] != 'm' {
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
	controls := func(v uint64) uint64 { return (v - ' '*lowBits) &^ v & highBits }
	for j := i + 2; j+margin < len(p) && j-i < MaxPayload-margin; j += margin {
		b := (*block)(p[j:])
		low, high := controls(b.low()), controls(b.high())
		if low|high == 0 {
			continue
		}
		j += firstByte(low, high)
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
