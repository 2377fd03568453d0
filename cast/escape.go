package cast

import (
	"math/bits"
	"slices"
)

// AppendEscaped appends text as the inside of a JSON string. It checks no UTF-8,
// and so takes a fraction of the time that the fastest JSON library does.
func AppendEscaped(b, text []byte) []byte {
	for len(text) >= 3*blockSize {
		b = slices.Grow(b, len(text)+maxEscaped)
		read, written := escapeBlocks(b[len(b):cap(b)], text)
		b, text = b[:len(b)+int(written)], text[read:]
	}
	j := len(b)
	b = slices.Grow(b, len(`\u0000`)*len(text)+8)
	for i := 0; i < len(text); {
		to := (*[8]byte)(b[j : j+8 : j+8])
		if i+8 <= len(text) && special(text[i:i+8:i+8]) == 0 {
			*to, i, j = [8]byte(text[i:i+8:i+8]), i+8, j+8
		} else {
			e := &escapes[text[i]]
			*to, i, j = e.text, i+1, j+int(e.size)
		}
	}
	return b[:j]
}

// maxEscaped is the room that escaping one block may take.
const maxEscaped = 8 * blockSize

// escapeBlocks escapes src into dst for as long as both have a block to spare.
func escapeBlocks(dst, src []byte) (read, written uint) {
	var i, j uint
	next := (*block)(src).specials()
	for ; i+2*blockSize <= uint(len(src)) && j+maxEscaped <= uint(len(dst)); i, j = i+blockSize, j+blockSize {
		from, found := (*[2 * blockSize]byte)(src[i:i+2*blockSize:i+2*blockSize]), next
		next = (*block)(from[blockSize:]).specials() // a block ahead, so that the branches below are settled early
		(*block)(dst[j : j+blockSize : j+blockSize]).set((*block)(from[:]))
		for ; found != 0; found &= found - 1 {
			n := uint(bits.TrailingZeros64(found))
			e := &escapes[from[n]]
			*(*[8]byte)(dst[j+n : j+n+8 : j+n+8]) = e.text
			j += uint(e.size) - 1
			(*block)(dst[j+n+1 : j+n+1+blockSize : j+n+1+blockSize]).set((*block)(from[n+1:]))
		}
	}
	return i, j
}

// escapes has the form of each byte in a JSON string.
var escapes = func() (table [256]struct {
	text [8]byte
	size uint8
}) {
	const hex = "0123456789abcdef"
	set := func(c byte, text string) { table[c].size = uint8(copy(table[c].text[:], text)) }
	for c := range table {
		table[c].text[0], table[c].size = byte(c), 1
	}
	for c := range byte(' ') {
		set(c, `\u00`+hex[c>>4:][:1]+hex[c&0xf:][:1])
	}
	for _, letter := range []byte(`nrt"\`) {
		set(shortEscapes[letter], `\`+string(letter))
	}
	return table
}()
