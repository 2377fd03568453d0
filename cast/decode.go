package cast

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/segmentio/encoding/json"
)

// Events are decoded here and not by a JSON library, since the fastest of those
// takes several times as long as the parser that the bytes are for. FuzzReader
// holds the result against encoding/json.

var errEvent = errors.New(`damaged event: want [time, "code", "data"] (was the file cut short or edited?)`)

// decode reads one event into r.now and r.text. A code that it cannot know is 0.
func (r *Reader) decode(line []byte) (Code, error) {
	if len(line) < 2 || line[0] != '[' || line[len(line)-1] != ']' {
		return 0, errEvent
	}
	at, data, ok := cutTime(line[1 : len(line)-1])
	c, data := cutCode(data)
	if data = trimSpace(data); !ok || len(data) == 0 {
		return 0, errEvent
	}
	if r.relative {
		at += r.now
	}
	r.now = max(r.now, at)
	if data[0] != '"' {
		if c == Output || c == Input || c == Resize || !json.Valid(data) {
			return 0, errEvent
		}
		return 0, nil
	}
	if r.text, ok = unquote(r.text, data); !ok {
		return 0, errEvent
	}
	return c, nil
}

// cutField splits off a short field at its comma.
func cutField(p []byte) (field, rest []byte) {
	for i, c := range p {
		if c == ',' {
			return trimSpace(p[:i]), p[i+1:]
		}
	}
	return nil, nil
}

func trimSpace(p []byte) []byte {
	for len(p) > 0 && p[0] <= ' ' {
		p = p[1:]
	}
	for len(p) > 0 && p[len(p)-1] <= ' ' {
		p = p[:len(p)-1]
	}
	return p
}

// cutTime splits off the first field: seconds, which it reads to the microsecond.
func cutTime(p []byte) (at time.Duration, rest []byte, ok bool) {
	// The usual form has a few digits and at most six decimals.
	i := 0
	for ; i < min(len(p), 8) && p[i]-'0' < 10; i++ {
		at = at*10 + time.Duration(p[i]-'0')
	}
	decimals := 0
	if i > 0 && i < len(p) && p[i] == '.' {
		for i++; i < len(p) && decimals < len(units)-1 && p[i]-'0' < 10; i, decimals = i+1, decimals+1 {
			at = at*10 + time.Duration(p[i]-'0')
		}
	}
	if i > 0 && i < len(p) && p[i] == ',' {
		return at * units[decimals], p[i+1:], true
	}
	const tenYears = 3.2e8
	number, rest := cutField(p)
	f, err := strconv.ParseFloat(string(number), 64)
	return time.Duration(math.Round(f*1e6)) * time.Microsecond, rest, err == nil && math.Abs(f) < tenYears
}

// units has the worth of a last digit, by the number of decimals.
var units = [...]time.Duration{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3}

// cutCode splits off the second field. The rest is nil if that is no string.
func cutCode(p []byte) (c Code, rest []byte) {
	if len(p) > 3 && p[0] == '"' && p[1] != ',' && p[2] == '"' && p[3] == ',' {
		return Code(p[1]), p[4:]
	}
	switch field, rest := cutField(p); {
	case len(field) < 2 || field[0] != '"':
		return 0, nil
	case len(field) == len(`"o"`):
		return Code(field[1]), rest
	default:
		return 0, rest
	}
}

// unquote decodes a JSON string into buf. Bytes that are not UTF-8 stay as they are.
func unquote(buf, s []byte) (text []byte, ok bool) {
	// Reading on into the buffer that s is from spares a slow end: the closing quote stops it.
	wide := s[:min(len(s)+2*blockSize, cap(s))]
	out := slices.Grow(buf[:0], len(wide))[:len(wide)]
	for i, j := uint(1), uint(0); ; { // where to read and to write
		i, j = unescapeBlocks(out, wide, i, j)
		for ; i < uint(len(s)) && escapes[s[i]].size == 0; i, j = i+1, j+1 {
			out[j] = s[i]
		}
		if i >= uint(len(s)) || s[i] != '\\' {
			return out[:j], i == uint(len(s)-1) && s[i] == '"'
		}
		r, n := unescape(s[i:])
		if n == 0 {
			return nil, false
		}
		i, j = i+uint(n), j+uint(utf8.EncodeRune(out[j:], r))
	}
}

// unescapeBlocks decodes plain text and the escapes that terminals are full of,
// from src[i] to dst[j], for as long as src has blocks to spare.
func unescapeBlocks(dst, src []byte, i, j uint) (uint, uint) {
	const (
		control = '\\' | 'u'<<8 | '0'<<16 | '0'<<24
		escape  = control | '1'<<32 | 'b'<<40
		bell    = control | '0'<<32 | '7'<<40
		crlf    = '\\' | 'r'<<8 | '\\'<<16 | 'n'<<24
	)
	for i+2*blockSize <= uint(len(src)) {
		from, to := (*[2 * blockSize]byte)(src[i:i+2*blockSize:i+2*blockSize]), (*[2 * blockSize]byte)(dst[j:j+2*blockSize:j+2*blockSize])
		*(*block)(to[:]) = block(from[:])
		low, high := special(from[:]), special(from[8:])
		if low|high == 0 {
			i, j = i+blockSize, j+blockSize
			continue
		}
		n := firstByte(low, high)
		switch v := binary.LittleEndian.Uint64(from[n:]); {
		case v<<16 == escape<<16:
			to[n], i, j = 0x1b, i+n+6, j+n+1
		case uint32(v) == crlf:
			to[n], to[n+1], i, j = '\r', '\n', i+n+4, j+n+2
		case v<<16 == bell<<16:
			to[n], i, j = '\a', i+n+6, j+n+1
		case byte(v) == '\\' && shortEscapes[byte(v>>8)] != 0:
			to[n], i, j = shortEscapes[byte(v>>8)], i+n+2, j+n+1
		default:
			return i + n, j + n
		}
	}
	return i, j
}

// unescape reads the escape that s starts with. Its length is 0 if it is none.
func unescape(s []byte) (r rune, n int) {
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
