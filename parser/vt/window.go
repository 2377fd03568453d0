package vt

import (
	"encoding/binary"
	"math/bits"
)

// A window is the next part of a write, read where it lies. The fast path starts
// nothing beyond windowSize, and the fixed size spares it most bounds checks.
type window [windowSize + 3*word]byte

const windowSize = 4 << 10

func (w *window) word(i uint) uint64 { return binary.LittleEndian.Uint64(w[i:]) }

// A tail holds the end of a write, which is too short for a window. It has room
// for one at any place in that.
type tail [2 * len(window{})]byte

// load returns a copy of p. A NUL follows it, at which every scan stops.
func (t *tail) load(p []byte) []byte {
	t[len(p)] = 0
	return t[:copy(t[:], p)]
}

// firstSet returns the index of the first byte of v that has a bit set, or 8.
func firstSet(v uint64) uint { return uint(bits.TrailingZeros64(v)) / 8 }

// firstBytes has, for each count, a word with so many bytes set.
var firstBytes = [word + 1]uint64{0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1}

// unprintable sets the high bit of the first byte of v that is not printable
// ASCII. Later bytes may be wrong.
func unprintable(v uint64) uint64 { return ((v + lowBits) | (v - ' '*lowBits)) & highBits }

// controls does the same for the first control.
func controls(v uint64) uint64 { return (v - ' '*lowBits) &^ v & highBits }

// notParam has bits set in each byte that is not a CSI parameter byte, 0x30 to 0x3f.
func notParam(v uint64) uint64 { return v&(0xf0*lowBits) ^ 0x30*lowBits }

// skipParams returns the index of the first byte from i on that is no CSI
// parameter, and that byte, or 0 if the window ends first.
func (w *window) skipParams(i uint) (uint, byte) {
	for ; i < windowSize+word; i += word {
		if m := notParam(w.word(i)); m != 0 {
			i += firstSet(m)
			return i, w[i]
		}
	}
	return i, 0
}

// skipColours returns the index of the first byte from i on that starts no colour change.
func (w *window) skipColours(i uint) uint {
	for i < windowSize && uint16(w.word(i)) == startCSI {
		end, final := w.skipParams(i + 2)
		if final != 'm' {
			break
		}
		i = end + 1
	}
	return i
}

// skipString returns the index of the first control from i on, and the two
// bytes there, or 0 if the window ends first.
func (w *window) skipString(i uint) (uint, uint16) {
	for ; i < windowSize; i += word {
		if m := controls(w.word(i)); m != 0 {
			i += firstSet(m)
			return i, binary.LittleEndian.Uint16(w[i:])
		}
	}
	return i, 0
}
