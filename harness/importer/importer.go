// Package importer reads the evidence that people attach to bug reports, such
// as VS Code's logs, a typescript or escaped text, as a recording.
//
// A form is known by its content. The file is read once to see what it holds,
// and again each time that the recording's events are read, so that memory
// stays bounded and no copy of it is made.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/shellac-harness/shellac/cast"
)

// Input past these limits is refused.
const (
	MaxFileBytes = 4 << 30
	// MaxEntryBytes limits one line of a log, and one event of a JSON file.
	MaxEntryBytes = cast.MaxLineBytes
	MaxNesting    = 64
	MaxTerminals  = 4096
)

// Options settle what a file leaves open. Each is named after its flag.
type Options struct {
	// Form is one of [Forms], or empty to go by the content.
	Form string
	// Terminal picks one of several in a log.
	Terminal string
	// Size is the terminal's size at the start, as COLSxROWS.
	Size string
	// Timing is the path of the timing file of a typescript.
	Timing string
}

// Evidence is one terminal of a file.
type Evidence struct {
	*cast.Recording
	// Form says in words what the file was read as.
	Form string
	// Notes say what was left out or assumed.
	Notes []string
	// Env holds what the file says of the shell's environment, as NAME=VALUE.
	Env []string
}

// Unknown stands in a cell for what the evidence does not name, and Imported
// for the integration.
const (
	Unknown  = "unknown"
	Imported = "imported"
)

// Open finds the recording in file, which must stay open while that is read.
// Its errors do not name the file.
func Open(ctx context.Context, file *io.SectionReader, o Options) (*Evidence, error) {
	if file.Size() > MaxFileBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d GiB: cut it down to the part that shows the bug", MaxFileBytes>>30)
	}
	var size cast.Size
	if o.Size != "" {
		var err error
		if size, err = cast.ParseSize(o.Size); err != nil {
			return nil, fmt.Errorf("--size: %w", err)
		}
	}
	s := source{ctx: ctx, file: file, Options: o}
	if err := s.identify(); err != nil {
		return nil, err
	}
	survey, err := s.read(nil, func(t *terminal, e cast.Event) bool { t.observe(e); return true })
	if err != nil {
		return nil, err
	}
	t, err := survey.choose()
	if err != nil {
		return nil, err
	}
	if size == (cast.Size{}) {
		size = survey.sizeOf(t)
	}
	meta := cmp.Or(t.meta, &cast.Meta{Nonce: t.nonce, Cell: cast.Cell{Shell: cmp.Or(t.shell, Unknown), Integration: Imported, Theme: Unknown}})
	return &Evidence{
		Recording: &cast.Recording{Header: cast.Header{Size: size, Meta: meta}, Events: func(yield func(cast.Event, error) bool) {
			if err := s.events(survey, t, yield); err != nil && !errors.Is(err, errEnough) {
				yield(cast.Event{}, err)
			}
		}},
		Form: s.form.about, Notes: survey.allNotes(), Env: t.env,
	}, nil
}

// events reads the file again, for one of the terminals that the survey found.
func (s *source) events(survey *pass, chosen *terminal, yield func(cast.Event, error) bool) error {
	var now time.Duration
	shown := false
	_, err := s.read(survey, func(t *terminal, e cast.Event) bool {
		// A size that is set ahead of all output is the header's.
		if t.name != chosen.name || e.Code == cast.Resize && !shown {
			return true
		}
		shown = shown || e.Code == cast.Output
		now = max(now, e.Time-chosen.start) // clocks are put back
		e.Time = now
		return yield(e, nil)
	})
	return err
}
