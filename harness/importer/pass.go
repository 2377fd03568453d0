package importer

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shellac-harness/shellac/cast"
)

// A source is a file whose form is known.
type source struct {
	Options
	ctx  context.Context
	file *io.SectionReader
	form form
	// head is the stretch of the file that gave its form away.
	head []byte
}

// text reads the file from its start, as UTF-8.
func (s *source) text() io.Reader {
	raw := bufio.NewReaderSize(io.NewSectionReader(s.file, 0, s.file.Size()), 256<<10)
	return fullReader{s.ctx, transform.NewReader(raw, unicode.BOMOverride(transform.Nop))}
}

// fullReader fills each buffer, so that a scanner looks at a long entry a few
// times, and not once for every few kilobytes.
type fullReader struct {
	ctx context.Context
	in  io.Reader
}

func (r fullReader) Read(p []byte) (int, error) {
	if r.ctx.Err() != nil {
		return 0, context.Cause(r.ctx)
	}
	n, err := io.ReadFull(r.in, p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

// A pass is one reading of a source. Its first error sticks, and ends it.
type pass struct {
	*source
	// survey is the first pass, which has seen the whole file. It is nil in that one.
	survey *pass
	take   func(*terminal, cast.Event) bool
	err    error

	line      int
	terminals []*terminal
	byID      map[string]*terminal
	notes     []string
	buffer    []byte
	// damaged counts the entries that could not be read, the first at firstDamaged.
	damaged, firstDamaged int
}

var errEnough = errors.New("the reader has had enough")

func (s *source) read(survey *pass, take func(*terminal, cast.Event) bool) (*pass, error) {
	p := &pass{source: s, survey: survey, take: take, byID: map[string]*terminal{}}
	s.form.read(p)
	return p, p.err
}

func (p *pass) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *pass) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.notes, note) {
		p.notes = append(p.notes, note)
	}
}

// skip counts an entry that is of the form, and cannot be read.
func (p *pass) skip() {
	if p.damaged++; p.damaged == 1 {
		p.firstDamaged = p.line
	}
}

func (p *pass) allNotes() []string {
	switch {
	case p.damaged == 1:
		p.note("left out the entry at line %d, which is cut short or damaged", p.firstDamaged)
	case p.damaged > 1:
		p.note("left out %d entries that are cut short or damaged, the first at line %d", p.damaged, p.firstDamaged)
	}
	return p.notes
}

// only is the id of the terminal in a form that has no ids.
const only = "1"

// terminal returns the newest terminal that has an id.
func (p *pass) terminal(id string) *terminal {
	if t := p.byID[id]; t != nil {
		return t
	}
	return p.open(id)
}

// open starts a terminal. An id that has been used before gets a suffix.
func (p *pass) open(id string) *terminal {
	t := &terminal{name: id, life: 1, room: sampleBytes}
	if old := p.byID[id]; old != nil && !old.used {
		return old
	} else if old != nil {
		t.life = old.life + 1
		t.name = id + "." + strconv.Itoa(t.life)
	}
	if len(p.terminals) >= MaxTerminals {
		p.fail(fmt.Errorf("line %d: the file holds more terminals than the limit of %d", p.line, MaxTerminals))
	} else if len(p.terminals) >= 32 {
		t.room /= 32
	}
	p.byID[id], p.terminals = t, append(p.terminals, t)
	return t
}

func (p *pass) emit(t *terminal, at time.Duration, code cast.Code, data []byte) {
	if p.err != nil || len(data) == 0 && (code == cast.Output || code == cast.Input) {
		return
	}
	if t.used = t.used || code == cast.Output; !p.take(t, cast.Event{Time: at, Code: code, Data: data}) {
		p.err = errEnough
	}
}

// resize leaves out a size that no terminal has: VS Code gives a hidden one 0x0.
func (p *pass) resize(t *terminal, at time.Duration, size cast.Size) {
	if size.Check() == nil {
		p.emit(t, at, cast.Resize, []byte(size.String()))
	}
}

// scan yields the file's tokens until the pass fails.
func (p *pass) scan(split bufio.SplitFunc) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		s := bufio.NewScanner(p.text())
		s.Buffer(make([]byte, 256<<10), MaxEntryBytes)
		s.Split(split)
		for p.err == nil && s.Scan() {
			if !yield(s.Bytes()) {
				return
			}
		}
		if errors.Is(s.Err(), bufio.ErrTooLong) {
			p.tooLong(p.line + 1)
		}
		p.fail(s.Err())
	}
}

func (p *pass) tooLong(line int) {
	p.fail(fmt.Errorf("line %d: the entry is longer than the limit of %d MiB", line, MaxEntryBytes>>20))
}

// lines yields each line with its line feed. With pieces, a long line comes in
// several parts; otherwise it is refused.
func (p *pass) lines(pieces bool) iter.Seq[[]byte] {
	return p.scan(func(data []byte, atEOF bool) (int, []byte, error) {
		n := bytes.IndexByte(data, '\n') + 1
		if n > 0 || atEOF && len(data) > 0 {
			p.line++
		}
		if n == 0 && (atEOF || pieces && len(data) >= readBytes) {
			n = len(data)
		}
		if n == 0 {
			return 0, nil, nil
		}
		return n, data[:n], nil
	})
}

// readBytes is the size of an event, where the file does not say how it was read.
const readBytes = 64 << 10

// logTime reads the time with which VS Code starts each entry of a log.
func logTime(line []byte) (time.Duration, bool) {
	const layout = "2006-01-02 15:04:05.000"
	start := bytes.IndexByte(line[:min(len(line), 16)], '-') - len("2006")
	if start < 0 || len(line) < start+len(layout) || line[start+len("2006-01-02 15")] != ':' {
		return 0, false
	}
	at, err := time.Parse(layout, string(line[start:start+len(layout)]))
	return time.Duration(at.UnixNano()), err == nil
}

func seconds(s float64) time.Duration { return time.Duration(s*1e6+0.5) * time.Microsecond }

// fenced follows the fences of Markdown, in a file that has its evidence in one.
type fenced struct{ used, inside bool }

// newFenced looks for a fence that is open at an offset in head.
func newFenced(head []byte, offset int) fenced {
	f := fenced{used: true}
	for line := range bytes.Lines(head[:offset]) {
		f.keeps(line)
	}
	return fenced{used: f.inside}
}

// keeps reports whether the next line is evidence, and not what was written round it.
func (f *fenced) keeps(line []byte) bool {
	if !f.used {
		return true
	}
	text := bytes.TrimSpace(line)
	if bytes.HasPrefix(text, []byte("```")) || bytes.HasPrefix(text, []byte("~~~")) {
		if word := bytes.TrimLeft(text, "`~"); len(word) == 0 || !f.inside {
			f.inside = !f.inside
			return false
		}
	}
	return f.inside
}
