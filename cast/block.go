package cast

import (
	"encoding/binary"
	"unsafe"
)

// A block is what is searched at once. Moving a whole block's worth after each
// escape, wanted or not, is quicker than a branch on how much there is.
type block [blockSize]byte

const blockSize = 64

// set copies a block. The compiler does that in place for a struct, and by a call for an array.
func (b *block) set(from *block) {
	type whole struct{ block }
	*(*whole)(unsafe.Pointer(b)) = *(*whole)(unsafe.Pointer(from))
}

// specials has a bit for each byte of a block that a JSON string cannot hold
// as it is. It may also have one for the byte after such a byte.
func (b *block) specials() uint64 {
	return gather(b[0:]) | gather(b[8:])<<8 | gather(b[16:])<<16 | gather(b[24:])<<24 |
		gather(b[32:])<<32 | gather(b[40:])<<40 | gather(b[48:])<<48 | gather(b[56:])<<56
}

// gather does the same for eight bytes.
func gather(word []byte) uint64 {
	return special(binary.LittleEndian.Uint64(word)) * 0x0002040810204081 >> 56
}

// special sets the high bit of each such byte of v.
func special(v uint64) uint64 {
	const low, high = 0x0101010101010101, 0x8080808080808080
	return (((v ^ '\\'*low) - low) | ((v ^ 2*low) - '!'*low)) &^ v & high // Flipping that bit puts " just above the controls.
}
