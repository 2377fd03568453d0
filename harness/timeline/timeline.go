// Package timeline lays a recording out as a list of keys, marks and text, with
// each fault in its place.
package timeline

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Kind says what an [Entry] is.
type Kind string

// The kinds of entry. Text and marks together are all of the output.
const (
	Text   Kind = "text"
	Mark   Kind = "mark"
	Input  Kind = "input"
	Resize Kind = "resize"
	Step   Kind = "step"
	// Note is anything else that the recording says, such as a client's answer.
	Note  Kind = "note"
	Fault Kind = "fault"
)

// Entry is one line of a timeline.
type Entry struct {
	Time time.Duration
	// Offset counts the output that came before it.
	Offset int64
	Kind   Kind
	// Data is as recorded, and is valid until the next entry is read.
	Data []byte
	// Meaning says in words what a mark is for.
	Meaning string
}

// Entries yields a recording's timeline, in bounded memory.
func Entries(rec *cast.Recording, faults []judge.Fault) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		w := &walker{yield: yield, faults: slices.SortedStableFunc(slices.Values(faults), func(a, b judge.Fault) int { return cmp.Compare(a.Offset, b.Offset) })}
		runs := map[int]string{}
		if rec.Meta != nil {
			for _, truth := range rec.Meta.Truth {
				runs[truth.Step] = truth.Run
			}
		}
		for e, err := range rec.Events {
			if w.stopped {
				return
			} else if err != nil {
				yield(Entry{}, err)
				return
			}
			if w.now = e.Time; e.Code == cast.Output {
				w.output(e.Data)
			} else if kind, text := describe(e, runs); kind != "" {
				w.emit(kind, text, "")
			}
		}
		w.cut(w.tokens.Offset(), Text, "")
		w.flag(1 << 62)
	}
}

type walker struct {
	yield   func(Entry, error) bool
	stopped bool
	faults  []judge.Fault
	now     time.Duration
	tokens  vt.Tokenizer
	// pending is the output from offset on, which is in no entry yet.
	pending []byte
	offset  int64
}

func (w *walker) output(data []byte) {
	w.pending = append(w.pending, data...)
	whole := w.offset
	w.tokens.Feed(data, func(t vt.Token) {
		if whole = t.End; t.Kind == vt.Control && t.Data[0] == '\n' {
			w.cut(t.End, Text, "")
		} else if t.Kind == vt.OSC {
			if mark, ok := parser.ParseMark(t.Data); ok {
				w.cut(t.Start, Text, "")
				w.cut(t.End, Mark, meaning(mark))
			}
		}
	})
	if len(w.pending) > vt.MaxPayload {
		whole = w.tokens.Offset()
	}
	w.cut(whole, Text, "")
}

// cut makes an entry of the output up to an offset.
func (w *walker) cut(end int64, kind Kind, meaning string) {
	if n := end - w.offset; n > 0 {
		w.emit(kind, w.pending[:n], meaning)
		w.flag(end)
		w.pending, w.offset = w.pending[n:], end
	}
}

// flag lists the faults that lie before an offset.
func (w *walker) flag(before int64) {
	for ; len(w.faults) > 0 && w.faults[0].Offset < before; w.faults = w.faults[1:] {
		w.emit(Fault, []byte(w.faults[0].Error()), "")
	}
}

func (w *walker) emit(kind Kind, data []byte, meaning string) {
	w.stopped = w.stopped || !w.yield(Entry{w.now, w.offset, kind, data, meaning}, nil)
}
