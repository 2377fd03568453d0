package report

import (
	"bufio"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
)

// WriteCommandJSON prints an answer as one line of JSON. An encoder would hold
// the whole line in memory, and take longer over it than the parser did. The
// output must be rendered text, which is always UTF-8.
func WriteCommandJSON(out *bufio.Writer, c parser.Command) error {
	b := append(out.AvailableBuffer(), `{"command":`...)
	b = appendString(out, b, valid(c.Command))
	b = appendString(out, append(b, `,"output":`...), c.Output)
	if b = append(b, `,"exit":`...); c.Exit == nil {
		b = append(b, "null"...)
	} else {
		b = strconv.AppendInt(b, int64(*c.Exit), 10)
	}
	b = append(append(b, `,"status":"`...), c.Status...)
	b = appendString(out, append(b, `","cwd":`...), valid(c.Cwd))
	if c.Duration != 0 {
		b = strconv.AppendFloat(append(b, `,"duration":`...), c.Duration, 'f', -1, 64)
	}
	if c.Omitted != 0 {
		b = strconv.AppendInt(append(b, `,"omitted":`...), c.Omitted, 10)
	}
	_, err := out.Write(append(b, "}\n"...))
	return err
}

func valid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return strings.ToValidUTF8(s, "\ufffd")
}

// appendString appends a JSON string to b, and passes b on to out whenever it
// has grown large. out keeps any error.
func appendString(out *bufio.Writer, b []byte, s string) []byte {
	const piece = 16 << 10
	text := unsafe.Slice(unsafe.StringData(s), len(s)) // only read
	for b = append(b, '"'); len(text) > piece; text = text[piece:] {
		_, _ = out.Write(cast.AppendEscaped(b, text[:piece]))
		if out.Available() < 2*piece {
			_ = out.Flush()
		}
		b = out.AvailableBuffer()
	}
	return append(cast.AppendEscaped(b, text), '"')
}
