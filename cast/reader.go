package cast

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/segmentio/encoding/json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the longest line that a recording may have.
const MaxLineBytes = 16 << 20

// Error says where a recording is damaged.
type Error struct {
	Name string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Reader reads an asciicast v2 or v3 stream once, from start to end.
type Reader struct {
	Header Header

	name     string
	in       *bufio.Reader
	long     []byte // a line that does not fit the buffer
	line     int
	relative bool // v3 gives intervals, v2 gives times
	now      time.Duration
	text     []byte
	exact    []byte
	joined   joiner
}

// NewReader reads the header. The name is for error messages.
func NewReader(name string, in io.Reader) (*Reader, error) {
	r := &Reader{name: name, joined: joiner{file: in}}
	text := transform.NewReader(bufio.NewReaderSize(&r.joined, 32<<10), unicode.BOMOverride(transform.Nop))
	r.in = bufio.NewReaderSize(text, 16<<10)
	line, err := r.nextLine()
	if errors.Is(err, io.EOF) {
		err = errors.New("the file is empty, so it is not a recording")
	}
	if err == nil {
		err = r.readHeader(line)
	}
	if err != nil {
		return nil, r.fail(err)
	}
	return r, nil
}

// Events yields each event in turn. An error, if there is one, comes last.
func (r *Reader) Events() iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		for {
			code, data, err := r.next()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(Event{}, r.fail(err))
				}
				return
			}
			if !yield(Event{r.now, code, data}, nil) {
				return
			}
		}
	}
}

func (r *Reader) fail(err error) error { return &Error{Name: r.name, Line: max(r.line, 1), Err: err} }

// nextLine skips blank lines and comments.
func (r *Reader) nextLine() ([]byte, error) {
	for {
		line, err := r.in.ReadSlice('\n')
		if err != nil {
			if line, err = r.restOfLine(line, err); err != nil {
				return nil, err
			}
		}
		r.line++
		if n := len(line); n > 2 && line[0] == '[' && line[n-2] == ']' && line[n-1] == '\n' {
			return line[:n-1], nil
		}
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' {
			return line, nil
		}
	}
}

// restOfLine completes a line that outgrew the buffer, or that ends the file.
// With room on either side of it, its text is decoded over it and not beside it.
func (r *Reader) restOfLine(part []byte, err error) ([]byte, error) {
	for r.long = append(r.long[:0], make([]byte, reach)...); ; part, err = r.in.ReadSlice('\n') {
		switch size := len(r.long) - reach + len(part); {
		case size > MaxLineBytes:
			r.line++
			return nil, fmt.Errorf("the line is longer than the limit of %d MiB", MaxLineBytes>>20)
		case size+2*reach > cap(r.long):
			r.long = append(make([]byte, 0, min(4*size, MaxLineBytes)+2*reach), r.long...)
		}
		if r.long = append(r.long, part...); !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
	}
	if errors.Is(err, io.EOF) && len(r.long) > reach {
		err = nil
	}
	r.text = r.long[:0]
	return r.long[reach:], err
}

func (r *Reader) readHeader(line []byte) error {
	// The versions are read alone: a newer format may have changed the rest.
	var versions struct {
		Version int
		Shellac *struct{ Format int }
	}
	if err := json.Unmarshal(line, &versions); err != nil || versions.Version == 0 {
		return errors.New("this is not an asciicast header (`shellac import` reads other forms of evidence)")
	}
	if v := versions.Version; v != 2 && v != 3 {
		return fmt.Errorf("asciicast version %d is not read here, only 2 and 3 (`shellac import` reads version 1)", v)
	}
	if s := versions.Shellac; s != nil && s.Format > Format {
		return fmt.Errorf("recording format %d is newer than format %d, which this Shellac reads: upgrade Shellac", s.Format, Format)
	}
	var wire wireHeader
	if err := json.Unmarshal(line, &wire); err != nil {
		return fmt.Errorf("damaged header: %w", err)
	}
	r.Header = Header{Size: wire.Term.Size, Meta: wire.Shellac}
	if r.relative = wire.Version == 3; !r.relative {
		r.Header.Size = Size{Cols: wire.Width, Rows: wire.Height}
	}
	return r.Header.Check()
}

// next returns the next event, whose time is r.now.
func (r *Reader) next() (Code, []byte, error) {
	exact := false
	for {
		line, err := r.nextLine()
		if err != nil {
			return 0, nil, err
		}
		code, err := r.decode(line)
		if err != nil {
			return 0, nil, err
		}
		switch code {
		case Output, Input:
			if exact {
				return code, r.exact, nil
			}
			return code, r.text, nil
		case Resize:
			_, err := ParseSize(string(r.text))
			return code, r.text, err
		case Marker, Exit:
			return code, r.text, nil
		}
		// Other programs may give the remaining codes meanings of their own.
		if r.Header.Meta == nil {
			continue
		}
		switch code {
		case exactBytes:
			if r.exact, err = base64.StdEncoding.AppendDecode(r.exact[:0], r.text); err != nil {
				return 0, nil, fmt.Errorf("damaged event: %w", err)
			}
			exact = true
		case Step, StepEnd, Unmet, Answer, Stop:
			return code, r.text, nil
		}
	}
}
