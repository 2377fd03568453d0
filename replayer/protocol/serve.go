package protocol

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/segmentio/encoding/json"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/replayer"
)

// maxRequest is far above the largest read that Shellac sends.
const maxRequest = 256 << 20

// Opener is a parser that reads a stream as it comes, as [replayer.Builtin] does.
type Opener interface {
	replayer.Parser
	Open(h cast.Header, report func(parser.Command)) io.WriteCloser
}

// Serve speaks the parser protocol for p until in ends. Each answer is written
// as soon as p gives it.
func Serve(in io.Reader, out io.Writer, p Opener) error {
	s := server{parser: p, out: bufio.NewWriterSize(out, 64<<10)}
	s.encoder = json.NewEncoder(s.out)
	s.encoder.SetEscapeHTML(false)
	lines := bufio.NewScanner(FlushFirst(in, s.out))
	lines.Buffer(make([]byte, 64<<10), maxRequest)
	for number := 1; lines.Scan(); number++ {
		if err := s.read(lines.Bytes()); err != nil {
			return cmp.Or(s.out.Flush(), fmt.Errorf("line %d of the input: %w", number, err))
		}
	}
	return cmp.Or(s.out.Flush(), lines.Err())
}

// FlushFirst returns a reader that sends what is ready in out before it waits for more of in.
func FlushFirst(in io.Reader, out *bufio.Writer) io.Reader { return flushFirst{in, out} }

type flushFirst struct {
	io.Reader
	out *bufio.Writer
}

func (r flushFirst) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

type server struct {
	parser Opener
	// out keeps the first error of a write, for the next flush.
	out     *bufio.Writer
	encoder *json.Encoder
	// sink is nil between recordings.
	sink io.WriteCloser
}

func (s *server) read(line []byte) error {
	if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) == 0 {
		return nil
	}
	var r request
	err := json.Unmarshal(line, &r)
	if err != nil {
		// The keys of an unknown type may mean something else.
		var head struct{ Type string }
		if json.Unmarshal(line, &head) != nil {
			return fmt.Errorf("%s is not a JSON object", cast.Quote(string(line)))
		}
		r.Type = head.Type
	}
	switch {
	case !slices.Contains([]string{"start", "output", "input", "resize", "end"}, r.Type):
		return nil
	case err != nil:
		return fmt.Errorf(`in %s, "data" must be base64, "cols" and "rows" whole numbers and "nonce" a string`, cast.Quote(string(line)))
	case r.Type == "start":
		return s.start(r)
	case s.sink == nil:
		return errors.New(`a recording must begin with {"type":"start"}`)
	}
	return s.feed(r)
}

func (s *server) start(r request) error {
	h := cast.Header{Size: cast.Size{Cols: cmp.Or(r.Cols, cast.DefaultSize.Cols), Rows: cmp.Or(r.Rows, cast.DefaultSize.Rows)}}
	if r.Nonce != nil {
		h.Meta = &cast.Meta{Nonce: *r.Nonce}
	}
	if err := h.Check(); err != nil {
		return err
	}
	s.sink = s.parser.Open(h, func(c parser.Command) { _ = s.encoder.Encode(answer{"command", c, c.Start}) })
	return nil
}

func (s *server) feed(r request) error {
	switch r.Type {
	case "output":
		return replayer.Deliver(cast.Event{Code: cast.Output, Data: r.Data}, s.sink)
	case "input":
		return replayer.Deliver(cast.Event{Code: cast.Input, Data: r.Data}, s.sink)
	case "resize":
		size := cast.Size{Cols: r.Cols, Rows: r.Rows}
		if err := size.Check(); err != nil {
			return err
		}
		return replayer.Deliver(cast.Event{Code: cast.Resize, Data: []byte(size.String())}, s.sink)
	}
	if r.Exited {
		_ = replayer.Deliver(cast.Event{Code: cast.Exit}, s.sink)
	}
	err := s.sink.Close()
	s.sink = nil
	return cmp.Or(err, s.encoder.Encode(done{"done", replayer.KnowsNonce(s.parser)}))
}
