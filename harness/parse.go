package harness

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/golden"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/protocol"
)

// ParseOptions say how [Parse] reads and prints.
type ParseOptions struct {
	Parser string
	// Size, if given, is the terminal's size at the start.
	Size string
	JSON bool

	Stdin  io.Reader
	Stdout io.Writer
}

func (o ParseOptions) builtin() (replayer.Builtin, error) {
	p := replayer.Builtin(o.Parser)
	if p != replayer.Reference && p != replayer.Naive {
		return p, fmt.Errorf("--parser %q: parse takes reference or naive", o.Parser)
	}
	return p, nil
}

// Serve speaks the parser protocol on standard input and output.
func Serve(o ParseOptions) error {
	p, err := o.builtin()
	if err != nil {
		return err
	}
	return protocol.Serve(o.Stdin, o.Stdout, p)
}

// Parse prints the commands in a recording or a raw stream as they end. The
// file "-" is standard input.
func Parse(ctx context.Context, file string, o ParseOptions) error {
	p, err := o.builtin()
	if err != nil {
		return err
	}
	in, err := openStream(file, o.Stdin)
	if err != nil {
		return err
	}
	defer in.Close()
	out := bufio.NewWriterSize(o.Stdout, 64<<10)
	stream, err := readStream(file, protocol.FlushFirst(in, out))
	if err != nil {
		return err
	}
	if o.Size != "" {
		if stream.header.Size, err = cast.ParseSize(o.Size); err != nil {
			return fmt.Errorf("--size: %w", err)
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	write := func(c parser.Command) error { return report.WriteCommand(out, c) }
	if o.JSON {
		write = func(c parser.Command) error { return report.WriteCommandJSON(out, c) }
	}
	sink := p.Open(stream.header, func(c parser.Command) {
		if err := write(c); err != nil {
			cancel(err)
		}
	})
	if s, ok := sink.(clocked); ok {
		s.SetClock(stream.clock)
	}
	err = replayer.Feed(ctx, stream.events, sink)
	return cmp.Or(out.Flush(), err)
}

func openStream(file string, stdin io.Reader) (io.ReadCloser, error) {
	if file == "-" {
		return io.NopCloser(stdin), nil
	}
	if s := golden.Named(file); s.Builtin {
		return golden.Corpus().Open(s.Path)
	}
	return os.Open(file)
}

type clocked interface {
	SetClock(func(offset int64) time.Duration)
}

// A stream is a recording, or raw bytes, which have no header and no clock.
type stream struct {
	header cast.Header
	events iter.Seq2[cast.Event, error]
	clock  func(offset int64) time.Duration
}

// readStream tells a recording from raw bytes by its first line, or its name.
func readStream(name string, source io.Reader) (stream, error) {
	in := bufio.NewReaderSize(source, 64<<10)
	_, _ = in.Peek(1) // One read is enough, and a live stream may have no more yet.
	start, _ := in.Peek(in.Buffered())
	start, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), start)
	line, _, _ := bytes.Cut(bytes.TrimSpace(start), []byte("\n"))
	isHeader := bytes.HasPrefix(line, []byte("{")) && bytes.Contains(line, []byte(`"version"`)) &&
		(bytes.Contains(line, []byte(`"term"`)) || bytes.Contains(line, []byte(`"width"`)))
	if isHeader || strings.HasSuffix(name, ".cast") {
		r, err := cast.NewReader(name, in)
		if err != nil {
			return stream{}, err
		}
		return stream{r.Header, r.Joined(), r.TimeAt}, nil
	}
	return stream{events: func(yield func(cast.Event, error) bool) {
		for buffer := make([]byte, 64<<10); ; {
			n, err := in.Read(buffer)
			if n > 0 && !yield(cast.Event{Code: cast.Output, Data: buffer[:n]}, nil) || errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(cast.Event{}, err)
				return
			}
		}
	}}, nil
}
