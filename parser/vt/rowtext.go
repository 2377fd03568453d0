package vt

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A block is the cells that are read at once. Most runs of text between other
// cells end within one, so that their length costs no branch.
type block [blockSize]byte

const blockSize = 2 * word

func (b *block) low() uint64  { return binary.LittleEndian.Uint64(b[:]) }
func (b *block) high() uint64 { return binary.LittleEndian.Uint64(b[word:]) }

// firstByte returns the index of the first byte of a block that has a bit set, or its size.
func firstByte(low, high uint64) uint {
	n := uint(bits.TrailingZeros64(low))
	return (n + uint(bits.TrailingZeros64(high))&-(n/64)) / 8
}

// skipASCII returns the first column from x on whose cell is not printable ASCII, or r.n.
func (r *row) skipASCII(x int) int {
	for ; x < r.n; x += word {
		if m := binary.LittleEndian.Uint64(r.cells[x:x+word]) & highBits; m != 0 {
			return min(x+int(firstSet(m)), r.n)
		}
	}
	return r.n
}

// appendText appends the text of the cells in [from, to). Blanks between
// characters become spaces, and those at the end are left out.
func (r *row) appendText(dst []byte, from, to int, tabs bool) []byte {
	to = min(to, r.n)
	if from >= to {
		return dst
	} else if !r.mixed {
		return append(dst, r.cells[from:to]...)
	}
	dst = slices.Grow(dst, 4*(to-from)+len(r.clusters)+blockSize)
	return dst[:len(dst)+r.putText(dst[len(dst):cap(dst)], uint(from), uint(to), tabs)]
}

// putText is appendText into a buffer with a block to spare. It returns the length.
func (r *row) putText(dst []byte, x, to uint, tabs bool) int {
	var j, keep uint
	for x < to {
		switch c := r.cells[x]; {
		case c < cellBlank:
			cells := r.block(x)
			*(*block)(dst[j : j+blockSize : j+blockSize]) = *cells
			n := min(firstByte(cells.low()&highBits, cells.high()&highBits), to-x)
			x, j = x+n, j+n
		case c == cellBlank:
			cells := r.block(x)
			*(*block)(dst[j : j+blockSize : j+blockSize]) = block([]byte(spaces))
			n := min(firstByte(cells.low()^cellBlank*lowBits, cells.high()^cellBlank*lowBits), to-x)
			x, j = x+n, j+n
			continue
		case isRune(c) && c&runeLenMask != 0 && (!isWide(c) || x+1 < to && r.cells[x+1] == cellTail):
			x, j = r.putRunes(dst, x, to, j)
		case r.span(int(x)) == 0 || c >= cellTab && !tabs:
			dst[j] = ' '
			x, j = x+1, j+1
			continue
		case c >= cellTab:
			dst[j] = '\t'
			x, j = x+uint(c&maxTabWidth), j+1
		default:
			j = uint(len(r.appendCell(dst[:j], int(x))))
			x += 1 + uint(c&cellWide)/cellWide
		}
		keep = j
	}
	return int(keep)
}

const spaces = "                " // a block of them

// putRunes goes on with putText over whole characters that have no combining
// marks, and single spaces. It returns the new x and j.
func (r *row) putRunes(dst []byte, x, to, j uint) (uint, uint) {
	cells, runes := r.cells[:to], r.runes[:to]
	for x < to {
		c, u := cells[x], runes[x]
		switch {
		case c > cellRune && c < cellRune|cellWide:
			x++
		case c > cellRune|cellWide && c < cellTab && x+1 < to && cells[x+1] == cellTail:
			x += 2
		case c == ' ' && x+1 < to && cells[x+1] != ' ':
			x, c, u = x+1, 1, ' '
		default:
			return x, j
		}
		binary.LittleEndian.PutUint32(dst[j:j+4:j+4], u)
		j += uint(c & runeLenMask)
	}
	return x, j
}
