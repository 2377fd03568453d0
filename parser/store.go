package parser

import (
	"strings"
	"unsafe"
)

// A store hands out the small parts of answers from blocks that it allocates
// now and then. One allocation for each would be much of a short command's cost.
type store struct {
	text  *[storeBlock]byte // What it holds is never changed.
	free  uint              // how much of its start is still unused
	codes []int
}

const storeBlock = 2 << 10

// view returns p as a string, which is valid only while p stays as it is.
func view(p []byte) string { return unsafe.String(unsafe.SliceData(p), len(p)) }

// keep returns a copy of s.
func (st *store) keep(s string) string {
	size := uint(len(s))
	if size >= st.free {
		if size > storeBlock/4 {
			return strings.Clone(s)
		}
		st.text, st.free = new([storeBlock]byte), storeBlock
	}
	st.free -= size
	kept := st.text[st.free:][:size]
	copy(kept, s)
	return view(kept)
}

// exit returns the code in the first argument of a D, or nil.
func (st *store) exit(arg []byte) *int {
	code, ok := parseExit(view(arg))
	if !ok {
		return nil
	}
	if len(st.codes) == cap(st.codes) {
		st.codes = make([]int, 0, 32)
	}
	st.codes = append(st.codes, code)
	return &st.codes[len(st.codes)-1]
}
