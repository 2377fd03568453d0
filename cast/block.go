package cast

import "encoding/binary"

// A block is what is searched at once. Moving a whole block's worth after each
// escape, wanted or not, is quicker than a branch on how much there is.
type block [blockSize]byte

const blockSize = 64

// set copies in pieces that the compiler does not turn into a call.
func (b *block) set(from *block) {
	type piece = [blockSize / 4]byte
	*(*piece)(b[0:]) = *(*piece)(from[0:])
	*(*piece)(b[16:]) = *(*piece)(from[16:])
	*(*piece)(b[32:]) = *(*piece)(from[32:])
	*(*piece)(b[48:]) = *(*piece)(from[48:])
}

// specials has a bit for each byte of a block that a JSON string cannot hold
// as it is. It may also have one for the byte after such a byte.
func (b *block) specials() uint64 {
	return special(b[0:]) | special(b[8:])<<8 | special(b[16:])<<16 | special(b[24:])<<24 |
		special(b[32:])<<32 | special(b[40:])<<40 | special(b[48:])<<48 | special(b[56:])<<56
}

// special does the same for eight bytes.
func special(word []byte) uint64 {
	const low, high, gather = 0x0101010101010101, 0x8080808080808080, 0x0002040810204081
	v := binary.LittleEndian.Uint64(word)
	v = (((v ^ '\\'*low) - low) | ((v ^ 2*low) - '!'*low)) &^ v & high // Flipping that bit puts " just above the controls.
	return v * gather >> 56
}
