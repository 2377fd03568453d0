package cast

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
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
	number, body := cutField(line[1 : len(line)-1])
	code, data := cutField(body)
	data = trimSpace(data)
	at, ok := parseTime(number)
	if !ok || len(code) < 2 || code[0] != '"' || len(data) == 0 {
		return 0, errEvent
	}
	if r.relative {
		at += r.now
	}
	r.now = max(r.now, at)
	var c Code
	if len(code) == len(`"o"`) {
		c = Code(code[1])
	}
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

// parseTime reads seconds, to the microsecond.
func parseTime(number []byte) (time.Duration, bool) {
	var seconds, fraction time.Duration
	i, unit := 0, time.Second
	for ; i < min(len(number), 8) && number[i]-'0' < 10; i++ {
		seconds = seconds*10 + time.Duration(number[i]-'0')
	}
	if i > 0 && i < len(number) && number[i] == '.' {
		for i++; i < len(number) && number[i]-'0' < 10; i++ {
			unit /= 10
			fraction += time.Duration(number[i]-'0') * unit
		}
	}
	if i > 0 && i == len(number) {
		return seconds*time.Second + (fraction+time.Microsecond/2)/time.Microsecond*time.Microsecond, true
	}
	const tenYears = 3.2e8
	f, err := strconv.ParseFloat(string(number), 64)
	return time.Duration(math.Round(f*1e6)) * time.Microsecond, err == nil && math.Abs(f) < tenYears
}

// unquote decodes a JSON string into buf. Bytes that are not UTF-8 stay as they are.
func unquote(buf, s []byte) (text []byte, ok bool) {
	const (
		escape = '\\' | 'u'<<8 | '0'<<16 | '0'<<24 | '1'<<32 | 'b'<<40
		crlf   = '\\' | 'r'<<8 | '\\'<<16 | 'n'<<24
	)
	// Reading on into the buffer that s is from spares a slow end: the closing quote stops it.
	wide := s[:min(len(s)+24, cap(s))]
	out := slices.Grow(buf[:0], len(wide))[:len(wide)]
	for i, j := 1, 0; ; { // where to read and to write
		for i+24 <= len(wide) {
			block := (*[24]byte)(wide[i:])
			*(*[16]byte)(out[j:]) = [16]byte(block[:])
			low, high := special(block[:]), special(block[8:])
			if low|high == 0 {
				i, j = i+16, j+16
				continue
			}
			n := bits.TrailingZeros64(low)
			n = (n + bits.TrailingZeros64(high)&-(n>>6)) >> 3
			i, j = i+n, j+n
			if v := binary.LittleEndian.Uint64(block[n&15:]); v<<16 == escape<<16 {
				out[j], i, j = 0x1b, i+6, j+1
			} else if uint32(v) == crlf {
				out[j], out[j+1], i, j = '\r', '\n', i+4, j+2
			} else {
				break
			}
		}
		for ; i < len(s) && s[i] >= ' ' && s[i] != '"' && s[i] != '\\'; i, j = i+1, j+1 {
			out[j] = s[i]
		}
		if i >= len(s) || s[i] != '\\' {
			return out[:j], i == len(s)-1 && s[i] == '"'
		}
		r, n := unescape(s[i:])
		if n == 0 {
			return nil, false
		}
		i, j = i+n, j+utf8.EncodeRune(out[j:], r)
	}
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
