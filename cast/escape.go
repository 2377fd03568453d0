package cast

import (
	"encoding/binary"
	"math/bits"
)

// AppendEscaped appends text as the inside of a JSON string. It checks no UTF-8,
// and so takes a fraction of the time that the fastest JSON library does.
func AppendEscaped(b, text []byte) []byte {
	const hex = "0123456789abcdef"
	for {
		n := plainLen(text)
		if b, text = append(b, text[:n]...), text[n:]; len(text) == 0 {
			return b
		}
		switch c := text[0]; c {
		case '\n':
			b = append(b, '\\', 'n')
		case '\r':
			b = append(b, '\\', 'r')
		case '\t':
			b = append(b, '\\', 't')
		case '"', '\\':
			b = append(b, '\\', c)
		default:
			b = append(b, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
		}
		text = text[1:]
	}
}

// special sets the high bit of the first byte of a word that a JSON string cannot hold as it is.
func special(word []byte) uint64 {
	const low, high = 0x0101010101010101, 0x8080808080808080
	v := binary.LittleEndian.Uint64(word)
	return (((v ^ '\\'*low) - low) | ((v ^ 2*low) - '!'*low)) &^ v & high // Flipping that bit puts " just above the controls.
}

// plainLen returns how much of the start of text needs no escape in a JSON string.
func plainLen(text []byte) int {
	i := 0
	for ; i+16 <= len(text); i += 16 {
		block := (*[16]byte)(text[i:])
		if low, high := special(block[:]), special(block[8:]); low|high != 0 {
			n := bits.TrailingZeros64(low)
			return i + (n+bits.TrailingZeros64(high)&-(n>>6))>>3
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}
