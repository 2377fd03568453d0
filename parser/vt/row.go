package vt

import (
	"bytes"
	"encoding/binary"
	"unsafe"
)

// A cell is one byte: printable ASCII stands for itself, and the rest are
// these. They all have the high bit, so that eight cells are checked at once.
//
// Overwriting half of a wide character or part of a tab repairs nothing. What
// is left over reads as blank, which keeps writing cheap.
const (
	cellBlank   = 0x80 // never written, or erased
	cellTail    = 0x81 // the second half of a wide character
	cellTabFill = 0x82 // a later cell of a tab
	cellRune    = 0x90 // | its length in bytes, or 0 for a cluster; the bytes are in row.runes
	cellWide    = 0x08 // | cellRune
	cellTab     = 0xc0 // | the tab's width

	runeLenMask = 0x07
	maxTabWidth = 0x3f
)

const (
	word     = 8 // cells or bytes handled at once
	highBits = 0x8080808080808080
	lowBits  = 0x0101010101010101
)

type row struct {
	cells    []byte   // with a block to spare at the end
	runes    []uint32 // by column: UTF-8 bytes, or offset<<8|length in clusters
	clusters []byte
	n        int  // cells in use; those beyond are blank whatever they hold
	mixed    bool // some cell may hold other than printable ASCII
	wrapped  bool // the row continues the one above
	spilled  bool // text ran on into the row below, whatever became of it there
	unasked  bool // the shell's end-of-line mark, not a newline, led here
}

func newRow(cols int) *row { return &row{cells: make([]byte, cols+blockSize)} }

func (r *row) block(x uint) *block { return (*block)(r.cells[x : x+blockSize : x+blockSize]) }

// word returns the cells from x on with no bounds check, which would cost paint a twentieth of its time.
func (r *row) word(x uint) []byte {
	return (*[word]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(r.cells)), x))[:]
}

func (r *row) reset() {
	r.n, r.mixed, r.wrapped, r.spilled, r.unasked = 0, false, false, false, false
	r.clusters = r.clusters[:0]
}

// widen makes room for cols cells.
func (r *row) widen(cols int) {
	if more := cols + blockSize - len(r.cells); more > 0 {
		r.cells = append(r.cells, make([]byte, more)...)
		if r.runes != nil {
			r.runes = append(r.runes, make([]uint32, more)...)
		}
	}
}

// needRunes comes before a cell is given a character beyond ASCII.
func (r *row) needRunes() {
	if r.mixed = true; r.runes == nil {
		r.runes = make([]uint32, len(r.cells))
	}
}

var blanks = block(bytes.Repeat([]byte{cellBlank}, blockSize))

// blankTo makes the unused cells left of x fit for use.
func (r *row) blankTo(x int) {
	for n := r.n; n < x; n += blockSize {
		*r.block(uint(n)), r.mixed = blanks, true
	}
}

// reach brings the cells left of x into use.
func (r *row) reach(x int) {
	r.blankTo(x)
	r.n = max(r.n, x)
}

func fill(cells []byte, c byte) {
	for ; len(cells) >= word; cells = cells[word:] {
		binary.LittleEndian.PutUint64(cells, uint64(c)*lowBits)
	}
	for i := range cells {
		cells[i] = c
	}
}

func (r *row) erase(from, to int) {
	if to >= r.n {
		r.n = min(r.n, from)
		return
	}
	fill(r.cells[from:to], cellBlank)
	r.mixed = true
}

func (r *row) eraseFrom(x int) { r.n, r.wrapped = min(r.n, x), r.wrapped && x > 0 }

func isRune(c byte) bool { return c&0xf0 == cellRune }
func isWide(c byte) bool { return c&0xf8 == cellRune|cellWide }

// span returns how many cells the character or tab at x covers, or 0 if x is
// blank or what is left of one.
func (r *row) span(x int) int {
	switch c := r.cells[x]; {
	case c < cellBlank:
		return 1
	case isWide(c):
		if x+1 < r.n && r.cells[x+1] == cellTail {
			return 2
		}
	case isRune(c):
		return 1
	case c >= cellTab:
		w := int(c & maxTabWidth)
		for i := x + 1; i < x+w; i++ {
			if i >= r.n || r.cells[i] != cellTabFill {
				return 0
			}
		}
		return w
	}
	return 0
}

// repair blanks what is left of wide characters and tabs, before cells move.
func (r *row) repair() {
	for x := 0; x < r.n; {
		w := r.span(x)
		if w == 0 {
			r.cells[x] = cellBlank
		}
		x += max(w, 1)
	}
}

// appendCell appends the character at x, which must hold one.
func (r *row) appendCell(dst []byte, x int) []byte {
	c := r.cells[x]
	if c < cellBlank {
		return append(dst, c)
	}
	u := r.runes[x]
	if n := int(c & runeLenMask); n > 0 {
		return binary.LittleEndian.AppendUint32(dst, u)[:len(dst)+n]
	}
	return append(dst, r.clusters[u>>8:][:u&0xff]...)
}

// before returns the column of the character that ends just left of x, or -1.
func (r *row) before(x int) int {
	switch {
	case x == 0 || x > r.n:
	case r.cells[x-1] < cellBlank || isRune(r.cells[x-1]) && !isWide(r.cells[x-1]):
		return x - 1
	case x > 1 && isWide(r.cells[x-2]) && r.cells[x-1] == cellTail:
		return x - 2
	}
	return -1
}

// move shifts the cells from column from onwards to column to, within cols.
func (r *row) move(from, to, cols int) {
	r.n = min(r.n, cols)
	if from >= r.n || to >= cols {
		r.n = min(r.n, from, to)
		return
	}
	r.repair()
	r.split(from)
	r.split(min(from, to))
	count := min(r.n-from, cols-to)
	copy(r.cells[to:], r.cells[from:from+count])
	if r.runes != nil {
		copy(r.runes[to:], r.runes[from:from+count])
	}
	if to > from {
		fill(r.cells[from:to], cellBlank)
	}
	r.n, r.mixed = to+count, true
}

// split blanks a wide character that lies across the left edge of column x.
func (r *row) split(x int) {
	if x > 0 && r.cells[x] == cellTail {
		r.cells[x-1], r.cells[x] = cellBlank, cellBlank
	}
}
