package parser

import (
	"strings"
	"unsafe"
)

// A store hands out the small parts of answers from blocks that it allocates
// now and then. One allocation for each would be much of a short command's cost.
type store struct {
	text  strings.Builder
	codes []int
}

const storeBlock = 2 << 10

// keep returns a copy of s.
func (st *store) keep(s string) string {
	if len(s) > storeBlock/4 {
		return strings.Clone(s)
	}
	if len(s) > st.text.Cap()-st.text.Len() {
		st.text.Reset()
		st.text.Grow(storeBlock)
	}
	st.text.WriteString(s)
	return st.text.String()[st.text.Len()-len(s):]
}

// keepBytes returns a copy of p.
func (st *store) keepBytes(p []byte) string {
	return st.keep(unsafe.String(unsafe.SliceData(p), len(p)))
}

// exit returns the code in the first argument of a D, or nil.
func (st *store) exit(arg []byte) *int {
	code, ok := parseExit(arg)
	if !ok {
		return nil
	}
	if len(st.codes) == cap(st.codes) {
		st.codes = make([]int, 0, 32)
	}
	st.codes = append(st.codes, code)
	return &st.codes[len(st.codes)-1]
}
