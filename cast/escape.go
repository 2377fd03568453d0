package cast

import (
	"encoding/binary"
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
	b = slices.Grow(b, len(`\u0000`)*len(text)+16)
	return b[:len(b)+int(escapeWords(b[len(b):cap(b)], text))]
}

// escapeWords escapes a short src into dst, which has room for it, and returns the length.
func escapeWords(dst, src []byte) (written uint) {
	size := uint(len(src))
	for i := uint(0); i < size; {
		var v uint64 // Zeros follow the end.
		switch {
		case i+8 <= size:
			v = binary.LittleEndian.Uint64(src[i : i+8 : i+8])
		case size >= 8:
			v = binary.LittleEndian.Uint64(src[size-8:]) >> ((i - size) % 8 * 8)
		default:
			v = uint64(src[i])
		}
		to := (*[16]byte)(dst[written : written+16 : written+16])
		binary.LittleEndian.PutUint64(to[:], v)
		n := uint(bits.TrailingZeros64(special(v))) / 8
		if i, written = i+n, written+n; n < 8 && i < size {
			e := &escapes[src[i]]
			*(*[8]byte)(to[n:]), i, written = e.text, i+1, written+uint(e.size)
		}
	}
	return written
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
