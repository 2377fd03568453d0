package cast

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// AppendEscaped appends text as the inside of a JSON string. It checks no UTF-8,
// and so takes a fraction of the time that the fastest JSON library does.
func AppendEscaped(b, text []byte) []byte {
	for len(text) > 0 {
		b = slices.Grow(b, len(text)+2*blockSize)
		read, written := escapeBlocks(b[len(b):cap(b)], text)
		if b, text = b[:len(b)+int(written)], text[read:]; len(text) >= blockSize {
			continue
		}
		for _, c := range text {
			if e := &escapes[c]; e.size == 0 {
				b = append(b, c)
			} else {
				b = append(b, e.text[:e.size]...)
			}
		}
		break
	}
	return b
}

// escapeBlocks escapes src into dst for as long as both have a block to spare.
func escapeBlocks(dst, src []byte) (read, written uint) {
	var i, j uint
	for i+blockSize <= uint(len(src)) && j+2*blockSize <= uint(len(dst)) {
		from, to := (*block)(src[i:i+blockSize:i+blockSize]), (*[2 * blockSize]byte)(dst[j:j+2*blockSize:j+2*blockSize])
		*(*block)(to[:]) = *from
		low, high := special(from[:]), special(from[8:])
		if low|high == 0 {
			i, j = i+blockSize, j+blockSize
			continue
		}
		n := firstByte(low, high)
		e := &escapes[from[n]]
		*(*[8]byte)(to[n:]) = e.text
		i, j = i+n+1, j+n+uint(e.size)
	}
	return i, j
}

// escapes has the form of each byte that a JSON string cannot hold as it is.
var escapes = func() (table [256]struct {
	text [8]byte
	size uint8
}) {
	const hex = "0123456789abcdef"
	set := func(c byte, text string) { table[c].size = uint8(copy(table[c].text[:], text)) }
	for c := range byte(' ') {
		set(c, `\u00`+hex[c>>4:][:1]+hex[c&0xf:][:1])
	}
	for _, letter := range []byte(`nrt"\`) {
		set(shortEscapes[letter], `\`+string(letter))
	}
	return table
}()

// A block is what is searched at once, with no branch on where in it the search ends.
type block [blockSize]byte

const blockSize = 16

// special sets the high bit of the first byte of a word that a JSON string cannot hold as it is.
func special(word []byte) uint64 {
	const low, high = 0x0101010101010101, 0x8080808080808080
	v := binary.LittleEndian.Uint64(word)
	return (((v ^ '\\'*low) - low) | ((v ^ 2*low) - '!'*low)) &^ v & high // Flipping that bit puts " just above the controls.
}

// firstByte returns the index of the first byte of a block that has a bit set. There must be one.
func firstByte(low, high uint64) uint {
	var n uint
	if low == 0 {
		low, n = high, 8
	}
	return n + uint(bits.TrailingZeros64(low|1<<63))/8%8
}
