package cast

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"io"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/segmentio/encoding/json"
)

// Writer writes a recording as asciicast v3. Its first error sticks.
type Writer struct {
	out  *bufio.Writer
	line []byte
	last time.Duration
	// partial holds, for each direction, the start of a character that the
	// last event cut in two. Players get it whole with the next event.
	partial map[Code][]byte
}

// NewWriter writes the header and returns a writer for the events.
func NewWriter(w io.Writer, h Header) (*Writer, error) {
	if err := h.Check(); err != nil {
		return nil, err
	}
	wire := wireHeader{Version: 3}
	wire.Term.Size, wire.Term.Type = h.Size, "xterm-256color"
	if h.Meta != nil {
		meta := *h.Meta
		meta.Format = Format
		wire.Shellac, wire.Title = &meta, meta.Scenario
	}
	line, err := json.Append(nil, wire, json.SortMapKeys)
	if err != nil {
		return nil, err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	_, err = out.Write(append(line, '\n'))
	return &Writer{out: out, partial: map[Code][]byte{}}, err
}

// maxEventBytes keeps every line that is written within the reader's limit,
// however it is escaped. No terminal returns so much from one read.
const maxEventBytes = 1 << 20

// Write adds an event.
func (w *Writer) Write(e Event) error {
	if e.Code != Output && e.Code != Input {
		return w.writeLine(e.Time, e.Code, bytes.ToValidUTF8(e.Data, []byte("\uFFFD")))
	}
	for len(e.Data) > maxEventBytes {
		if err := w.Write(Event{e.Time, e.Code, e.Data[:maxEventBytes]}); err != nil {
			return err
		}
		e.Data = e.Data[maxEventBytes:]
	}
	text := e.Data
	if held := w.partial[e.Code]; len(held) > 0 || !utf8.Valid(text) {
		if err := w.writeLine(e.Time, exactBytes, base64.StdEncoding.AppendEncode(nil, e.Data)); err != nil {
			return err
		}
		text, w.partial[e.Code] = cutPartial(append(held, text...))
		text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	}
	return w.writeLine(e.Time, e.Code, text)
}

// Flush writes out what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

func (w *Writer) writeLine(at time.Duration, code Code, text []byte) error {
	// Intervals are differences of rounded times, so that no error adds up.
	at = max(at.Round(time.Microsecond), w.last)
	line := append(w.line[:0], '[')
	line = strconv.AppendFloat(line, float64((at-w.last).Microseconds())/1e6, 'f', -1, 64)
	line = AppendEscaped(append(line, ',', '"', byte(code), '"', ',', '"'), text)
	line = append(line, '"', ']', '\n')
	w.line, w.last = line, at
	_, err := w.out.Write(line)
	return err
}

// cutPartial splits off an unfinished character at the end of p.
func cutPartial(p []byte) (whole, partial []byte) {
	for i := len(p) - 1; i >= 0 && i > len(p)-utf8.UTFMax; i-- {
		if utf8.RuneStart(p[i]) {
			if !utf8.FullRune(p[i:]) {
				return p[:i], bytes.Clone(p[i:])
			}
			break
		}
	}
	return p, nil
}
