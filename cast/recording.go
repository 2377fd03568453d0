package cast

import (
	"bytes"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/shellac-harness/shellac/cast/atomicfile"
)

// Recording is a header and events that can be read any number of times.
type Recording struct {
	Header
	// Events yields each event in turn, from the start. An error, if there is
	// one, comes last.
	Events iter.Seq2[Event, error]
}

// New returns a recording of events that are held in memory.
func New(h Header, events []Event) *Recording {
	return &Recording{Header: h, Events: func(yield func(Event, error) bool) {
		for _, e := range events {
			if !yield(e, nil) {
				return
			}
		}
	}}
}

// Open reads the header of a file. Its events are read when they are asked
// for, so there is nothing to close.
func Open(path string) (*Recording, error) {
	return open(path, func() (io.ReadCloser, error) { return os.Open(path) })
}

// OpenFS is [Open] for a file in fsys.
func OpenFS(fsys fs.FS, path string) (*Recording, error) {
	return open(path, func() (io.ReadCloser, error) { return fsys.Open(path) })
}

func open(name string, source func() (io.ReadCloser, error)) (*Recording, error) {
	read := func(use func(*Reader)) error {
		in, err := source()
		if err != nil {
			return err
		}
		defer in.Close()
		r, err := NewReader(name, in)
		if err == nil {
			use(r)
		}
		return err
	}
	rec := &Recording{Events: func(yield func(Event, error) bool) {
		if err := read(func(r *Reader) { r.Events()(yield) }); err != nil {
			yield(Event{}, err)
		}
	}}
	if err := read(func(r *Reader) { rec.Header = r.Header }); err != nil {
		return nil, err
	}
	return rec, nil
}

// ReadAll returns a copy of every event.
func (r *Recording) ReadAll() ([]Event, error) {
	var events []Event
	for e, err := range r.Events {
		if err != nil {
			return nil, err
		}
		e.Data = bytes.Clone(e.Data)
		events = append(events, e)
	}
	return events, nil
}

// Encode writes the recording to out as asciicast v3.
func (r *Recording) Encode(out io.Writer) error {
	w, err := NewWriter(out, r.Header)
	if err != nil {
		return err
	}
	for e, err := range r.Events {
		if err == nil {
			err = w.Write(e)
		}
		if err != nil {
			return err
		}
	}
	return w.Flush()
}

// Save writes the recording to a file, whole or not at all.
func (r *Recording) Save(path string) error { return atomicfile.Write(path, r.Encode) }
