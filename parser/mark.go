package parser

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// NonceKey is the property in which Shellac's scripts send the nonce, at
// start-up and just before each D: 633;P;ShellacNonce=NONCE.
const NonceKey = "ShellacNonce"

// A Mark is an OSC 633 or OSC 133 sequence.
type Mark struct {
	Dialect    int      // 633 or 133
	Name       string   // such as "A", "D" or "EnvJson"
	Args       []string // what follows the name, split on semicolons and then unescaped
	Start, End int64    // stream offsets, for the caller to fill in
}

// ParseMark reads the payload of an OSC sequence, and reports whether it is a mark.
func ParseMark(payload []byte) (Mark, bool) {
	var m rawMark
	if !m.scan(payload) {
		return Mark{}, false
	}
	name, args := cutArg(payload[len("633;"):])
	mark := Mark{Dialect: 633, Name: string(name)}
	if m.dialect == osc133 {
		mark.Dialect = 133
	}
	if args == nil {
		return mark, true
	}
	for arg := range bytes.SplitSeq(args, []byte(";")) {
		if m.dialect == osc633 {
			arg = unescape(nil, arg)
		}
		mark.Args = append(mark.Args, string(arg))
	}
	return mark, true
}

// Exit returns the code in a D mark, or nil if it has none.
func (m Mark) Exit() *int {
	if m.Name != "D" || len(m.Args) == 0 {
		return nil
	}
	if code, ok := parseExit(m.Args[0]); ok {
		return &code
	}
	return nil
}

// Property returns the value of a key=value argument, as in P;Cwd=/tmp.
func (m Mark) Property(key string) (value string, ok bool) {
	for _, arg := range m.Args {
		if value, ok := strings.CutPrefix(arg, key+"="); ok {
			return value, true
		}
	}
	return "", false
}

// Escape makes s fit to be an argument of an OSC 633 mark.
func Escape(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		switch {
		case c == '\\':
			b.WriteString(`\\`)
		case c == ';' || c < ' ' || c == 0x7f:
			fmt.Fprintf(&b, `\x%02x`, c)
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}

// unescape appends arg to dst with \\ and \xHH undone.
func unescape(dst, arg []byte) []byte {
	for {
		i := bytes.IndexByte(arg, '\\')
		if i < 0 {
			return append(dst, arg...)
		}
		dst, arg = append(dst, arg[:i]...), arg[i+1:]
		b := [1]byte{'\\'}
		if len(arg) > 0 && arg[0] == '\\' {
			arg = arg[1:]
		} else if len(arg) >= 3 && arg[0] == 'x' {
			if _, err := hex.Decode(b[:], arg[1:3]); err == nil {
				arg = arg[3:]
			}
		}
		dst = append(dst, b[0])
	}
}

// parseExit reads the code in a D.
func parseExit(arg string) (code int, ok bool) {
	if len(arg) == 1 {
		return int(arg[0] - '0'), arg[0]-'0' <= 9
	}
	if arg == "" {
		return 0, false
	}
	code, err := strconv.Atoi(arg)
	// No system has codes of more than 32 bits, signed or not.
	return code, err == nil && int64(code) >= math.MinInt32 && int64(code) <= math.MaxUint32
}

// dialects is a set of them.
type dialects uint8

const (
	osc633 dialects = 1 << iota
	osc133
)

// rawMark is a mark that still points into the stream.
type rawMark struct {
	dialect    dialects
	name       byte   // 0 for a name of more than a letter
	args       []byte // nil if no semicolon follows that letter
	start, end int64
}

// scan reads the payload of an OSC sequence, and reports whether it is a mark.
func (m *rawMark) scan(payload []byte) bool {
	if len(payload) < len("633;A") {
		return false
	}
	switch string(payload[:4]) {
	case "633;":
		m.dialect = osc633
	case "133;":
		m.dialect = osc133
	default:
		return false
	}
	if len(payload) == len("633;A") {
		m.name = payload[4]
	} else if payload[5] == ';' {
		m.name, m.args = payload[4], payload[6:]
	}
	return payload[4] != ';'
}

// cutArg splits off the first argument. The rest is nil if it was the last.
func cutArg(args []byte) (first, rest []byte) {
	for i, c := range args {
		if c == ';' {
			return args[:i], args[i+1:]
		}
	}
	return args, nil
}

// option finds the argument that starts with key, such as "k=", and returns
// everything after that: a last value may hold semicolons.
func (m *rawMark) option(key string) (value []byte, ok bool) {
	for rest := m.args; rest != nil; _, rest = cutArg(rest) {
		if len(rest) >= len(key) && string(rest[:len(key)]) == key {
			return rest[len(key):], true
		}
	}
	return nil, false
}
