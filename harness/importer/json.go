package importer

import (
	"bytes"
	"fmt"
	"iter"

	"github.com/segmentio/encoding/json"

	"github.com/shellac-harness/shellac/cast"
)

var errNesting = fmt.Errorf("the JSON is nested deeper than the limit of %d levels", MaxNesting)

// tooDeep reports whether text is JSON that nests past the limit.
func tooDeep(text []byte) bool {
	text = bytes.TrimSpace(text)
	if len(text) == 0 || text[0] != '[' && text[0] != '{' {
		return false
	}
	for depth := 0; len(text) > 0; text = text[1:] {
		switch text[0] {
		case '[', '{':
			if depth++; depth > MaxNesting {
				return true
			}
		case ']', '}':
			depth--
		case '"':
			n := stringLen(text)
			if n <= 0 {
				return false
			}
			text = text[n-1:]
		}
	}
	return false
}

// stringLen returns the length of the JSON string that text starts with: 0 if
// text ends first, and -1 if the line does.
func stringLen(text []byte) int {
	for from := 1; ; {
		n := bytes.IndexByte(text[from:], '"')
		end := from + n
		if n < 0 {
			end = len(text)
		}
		if bytes.IndexByte(text[from:end], '\n') >= 0 {
			return -1
		} else if n < 0 {
			return 0
		}
		if slashes := end - len(bytes.TrimRight(text[:end], `\`)); slashes%2 == 0 {
			return end + 1
		}
		from = end + 1
	}
}

// emitJSON emits the text of a JSON string. JavaScript may cut a character in
// two, so the first half of a pair waits for the next entry.
func (p *pass) emitJSON(t *terminal, e cast.Event) {
	quoted := e.Data
	if len(quoted) < 2 || quoted[0] != '"' || !json.Valid(quoted) {
		p.skip()
		return
	}
	if e.Code == cast.Output || e.Code == cast.Input {
		held := t.half(e.Code)
		if len(*held) > 0 {
			quoted, *held = append(append([]byte{'"'}, *held...), quoted[1:]...), nil
		}
		if i := len(quoted) - len(`\ud83d"`); i > 0 && isHighSurrogate(quoted[i:]) && (i-len(bytes.TrimRight(quoted[:i], `\`)))%2 == 0 {
			*held, quoted = bytes.Clone(quoted[i:len(quoted)-1]), append(quoted[:i:i], '"')
		}
	}
	p.buffer = json.AppendUnescape(p.buffer[:0], quoted, 0)
	p.emit(t, e.Time, e.Code, p.buffer)
}

func (t *terminal) half(code cast.Code) *[]byte {
	if code == cast.Input {
		return &t.held[1]
	}
	return &t.held[0]
}

func isHighSurrogate(escape []byte) bool {
	return escape[0] == '\\' && escape[1] == 'u' && escape[2]|0x20 == 'd' && bytes.IndexByte([]byte("89abAB"), escape[3]) >= 0
}

// A piece of a file is a leaf, which is an array or an object with none inside
// it, or else some of the text between two leaves.
type piece struct {
	text []byte
	leaf bool
}

// pieces yields the file with the leaves that start with opener picked out.
// Events are leaves in each JSON form, so they are found however the document
// round them is laid out, cut or interrupted.
func (p *pass) pieces(opener byte) iter.Seq[piece] {
	var leaf bool
	var depth, lines int
	p.line = 1
	tokens := p.scan(func(data []byte, atEOF bool) (int, []byte, error) {
		if len(data) == 0 {
			return 0, nil, nil
		}
		n := 0
		if leaf = false; data[0] == '[' || data[0] == '{' {
			var end byte
			if n, end = leafLen(data); end == 0 && !atEOF {
				return 0, nil, nil
			}
			if leaf = data[0] == opener && end == opener+2; end != '[' && end != '{' {
				depth = 0
			} else if depth++; depth >= MaxNesting {
				return 0, nil, fmt.Errorf("line %d: %w", p.line+lines, errNesting)
			}
		}
		if !leaf {
			if n = 1 + bytes.IndexAny(data[1:], "[{"); n == 0 {
				n = len(data)
			}
		}
		p.line, lines = p.line+lines, bytes.Count(data[:n], []byte("\n"))
		return n, data[:n], nil
	})
	return func(yield func(piece) bool) {
		for text := range tokens {
			if !yield(piece{text, leaf}) {
				return
			}
		}
	}
}

// leafLen reads on from a bracket, up to the first byte that cannot be inside a
// leaf. It returns that byte, or 0 if data ends first.
func leafLen(data []byte) (n int, end byte) {
	for n = 1; n < len(data); n++ {
		switch b := data[n]; {
		case b == '"':
			length := stringLen(data[n:])
			if length == 0 {
				return 0, 0
			} else if length < 0 {
				return 0, '\n'
			}
			n += length - 1
		case b != ' ' && (b < '0' || b > '9') && bytes.IndexByte([]byte(",:.\t\r\n+-Eaeflnrstu"), b) < 0:
			return n + 1, max(b, 1)
		}
	}
	return 0, 0
}
