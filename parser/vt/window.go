package vt

import (
	"encoding/binary"
	"math/bits"
)

// A window holds a copy of the next part of a write, and a NUL after that.
// Every scan stops at a NUL, so none has to watch for the end, and the fixed
// size spares most bounds checks.
type window [windowSize + blockSize]byte

const windowSize = 8 << 10

// load copies in as much of p as fits, and returns the copy.
func (w *window) load(p []byte) []byte {
	n := copy(w[:windowSize-1], p)
	w[n] = 0
	return w[:n]
}

func (w *window) byte(i uint) byte    { return w[i%windowSize] }
func (w *window) word(i uint) uint64  { return binary.LittleEndian.Uint64(w[i%windowSize:]) }
func (w *window) block(i uint) *block { return (*block)(w[i%windowSize:]) }

// A block is what the fast path takes at once. Most runs of coloured text
// end within one, so that their length costs no branch.
type block [blockSize]byte

const blockSize = 2 * word

func (b *block) low() uint64  { return binary.LittleEndian.Uint64(b[:]) }
func (b *block) high() uint64 { return binary.LittleEndian.Uint64(b[word:]) }

// firstByte returns the index of the first byte of a block that has a bit set, or its size.
func firstByte(low, high uint64) uint {
	n := uint(bits.TrailingZeros64(low))
	return (n + uint(bits.TrailingZeros64(high))&-(n/64)) / 8
}

// firstBytes has, for each count, a block with so many bytes set.
var firstBytes = func() (masks [blockSize + 1]block) {
	for n := range masks {
		fill(masks[n][:n], 0xff)
	}
	return masks
}()

// unprintable sets the high bit of the first byte of v that is not printable
// ASCII. Later bytes may be wrong.
func unprintable(v uint64) uint64 { return ((v + lowBits) | (v - ' '*lowBits)) & highBits }

// controls does the same for the first control.
func controls(v uint64) uint64 { return (v - ' '*lowBits) &^ v & highBits }

// notParam has bits set in each byte that is not a CSI parameter byte, 0x30 to 0x3f.
func notParam(v uint64) uint64 { return v&(0xf0*lowBits) ^ 0x30*lowBits }

// skipParams returns the index of the first byte from i on that is no CSI parameter.
func (w *window) skipParams(i uint) uint {
	for ; ; i += word {
		if m := notParam(w.word(i)); m != 0 {
			return i + uint(bits.TrailingZeros64(m))/8
		}
	}
}

// skipString returns the index of the first control from i on.
func (w *window) skipString(i uint) uint {
	for ; ; i += word {
		if m := controls(w.word(i)); m != 0 {
			return i + uint(bits.TrailingZeros64(m))/8
		}
	}
}
