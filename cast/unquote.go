package cast

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// reach is what decoding one block may touch: an escape at its end, and a block after that.
const reach = 2*blockSize + len(`\ud83d\ude00`)

// unquote decodes a JSON string into buf. Bytes that are not UTF-8 stay as they are.
// The two may overlap, if s starts at least reach bytes into buf.
func unquote(buf, s []byte) (text []byte, ok bool) {
	const (
		escape = '\\' | 'u'<<8 | '0'<<16 | '0'<<24 | '1'<<32 | 'b'<<40
		bell   = '\\' | 'u'<<8 | '0'<<16 | '0'<<24 | '0'<<32 | '7'<<40
		crlf   = '\\' | 'r'<<8 | '\\'<<16 | 'n'<<24
	)
	// Reading on into the buffer that s is from spares a slow end: the closing quote stops it.
	if s = slices.Grow(s, reach); cap(buf) < len(s)+reach {
		buf = make([]byte, 0, cap(s))
	}
	for i, j := 1, 0; i < len(s); { // where to read and to write
		from, to := (*[reach]byte)(s[i:i+reach:i+reach]), (*[reach]byte)(buf[j:j+reach:j+reach])
		(*block)(to[:]).set((*block)(from[:]))
		var read, saved uint // the end of the last escape, and how much shorter the text is by then
		for found := (*block)(from[:]).specials(); found != 0; {
			n := uint(bits.TrailingZeros64(found))
			k := (n - saved) % blockSize
			switch v := binary.LittleEndian.Uint64(from[n:]); {
			case v<<16 == escape<<16:
				to[k], read, saved, found = 0x1b, n+6, saved+5, found&(found-1)
				(*block)(to[k+1:]).set((*block)(from[n+6:]))
			case uint32(v) == crlf:
				to[k], to[k+1], read, saved, found = '\r', '\n', n+4, saved+2, found&^(5<<n)
				(*block)(to[k+2:]).set((*block)(from[n+4:]))
			case v<<16 == bell<<16:
				to[k], read, saved, found = 7, n+6, saved+5, found&(found-1)
				(*block)(to[k+1:]).set((*block)(from[n+6:]))
			case uint16(v) == '\\'|'r'<<8:
				to[k], read, saved, found = '\r', n+2, saved+1, found&(found-1)
				(*block)(to[k+1:]).set((*block)(from[n+2:]))
			case byte(v) == '\\':
				r, size := unescape(from[n:])
				if size == 0 {
					return nil, false
				}
				wrote := uint(utf8.EncodeRune(to[k:], r))
				read, saved = n+size, saved+size-wrote
				(*block)(to[k+wrote:]).set((*block)(from[read:]))
				found = found >> read << read
			case byte(v) == '"':
				return buf[:j+int(k)], i+int(n) == len(s)-1
			case byte(v) < ' ':
				return nil, false
			default:
				found &= found - 1
			}
		}
		read = max(read, blockSize)
		i, j = i+int(read), j+int(read-saved)
	}
	return nil, false
}

// unescape reads the escape that s starts with. Its length is 0 if it is none.
func unescape(s []byte) (r rune, n uint) {
	if r = hexEscape(s); r >= 0 {
		if !utf16.IsSurrogate(r) {
			return r, 6
		}
		if r = utf16.DecodeRune(r, hexEscape(s[6:])); r != utf8.RuneError {
			return r, 12
		}
		return r, 6
	}
	if len(s) > 1 && shortEscapes[s[1]] != 0 {
		return rune(shortEscapes[s[1]]), 2
	}
	return 0, 0
}

var shortEscapes = [256]byte{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f', '"': '"', '\\': '\\', '/': '/'}

// hexEscape returns the value of the \uXXXX that s starts with, or a negative one.
func hexEscape(s []byte) rune {
	if len(s) < 6 || s[0] != '\\' || s[1] != 'u' {
		return -1
	}
	return hexDigit(s[2])<<12 | hexDigit(s[3])<<8 | hexDigit(s[4])<<4 | hexDigit(s[5])
}

func hexDigit(c byte) rune {
	if c-'0' < 10 {
		return rune(c - '0')
	}
	if c |= 0x20; c-'a' < 6 {
		return rune(c - 'a' + 10)
	}
	return -1
}
