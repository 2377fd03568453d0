package cast

import (
	"errors"
	"math"
	"strconv"
	"time"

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
	const micro = len(units) - 1
	i := 0
	for ; i < min(len(p), 8) && p[i]-'0' < 10; i++ {
		at = at*10 + time.Duration(p[i]-'0')
	}
	decimals := 0
	if i > 0 && i < len(p) && p[i] == '.' {
		for i++; i < len(p) && p[i]-'0' < 10; i, decimals = i+1, decimals+1 {
			if decimals < micro {
				at = at*10 + time.Duration(p[i]-'0')
			} else if decimals == micro && p[i] >= '5' {
				at++
			}
		}
	}
	if i > 0 && i < len(p) && p[i] == ',' {
		return at * units[min(decimals, micro)], p[i+1:], true
	}
	// It has an exponent, a sign or spaces, or is no number.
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
