package fuzz

import (
	"bytes"
	"slices"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer/chunk"
)

// A stream is a case as it is being built or changed.
type stream struct {
	header cast.Header
	// data is all the output. Reads end at the other events, and at the cuts.
	data   []byte
	others []placed
	cuts   []int

	// These are for a stream that is built.
	style
	turn
	size cast.Size
	// midLine says that the cursor is not at the start of an empty row.
	midLine bool
	cwd     string
	last    turn
	// knowsNonce says that the parser may be shown forged marks.
	knowsNonce bool
}

// placed is an event that comes after so many bytes of output.
type placed struct {
	cast.Event
	offset int
}

// recording builds a plan's case.
func (p plan) recording(knowsNonce bool) (*cast.Recording, error) {
	s := &stream{knowsNonce: knowsNonce}
	if p.real == nil {
		s.build(p.picks)
	} else if err := s.load(p.real); err != nil {
		return nil, err
	}
	for _, when := range []stage{rewriting, damaging, reading} {
		s.apply(p.picks, when)
	}
	return cast.New(s.header, s.events()), nil
}

func (s *stream) apply(picks []pick, when stage) {
	for _, k := range picks {
		if k.stage == when {
			k.apply(s, k.n)
		}
	}
}

func (s *stream) write(texts ...string) {
	for _, text := range texts {
		s.data = append(s.data, text...)
	}
}

func (s *stream) event(code cast.Code, data string) {
	s.others = append(s.others, placed{cast.Event{Code: code, Data: []byte(data)}, len(s.data)})
}

func (s *stream) load(rec *cast.Recording) error {
	s.header = cast.Header{Size: rec.Size, Meta: new(*rec.Meta)}
	s.header.Meta.Truth = slices.Clone(rec.Meta.Truth)
	for e, err := range rec.Events {
		if err != nil {
			return err
		}
		if e.Code == cast.Output {
			s.data = append(s.data, e.Data...)
		} else {
			s.event(e.Code, string(e.Data))
		}
	}
	return nil
}

func (s *stream) events() (events []cast.Event) {
	offsets := slices.Clone(s.cuts)
	for _, other := range s.others {
		offsets = append(offsets, other.offset)
	}
	slices.Sort(offsets)
	others, offset := s.others, 0
	for _, piece := range chunk.Cut(s.data, offsets) {
		for ; len(others) > 0 && others[0].offset <= offset; others = others[1:] {
			events = append(events, others[0].Event)
		}
		events, offset = append(events, cast.Event{Code: cast.Output, Data: piece}), offset+len(piece)
	}
	for _, other := range others {
		events = append(events, other.Event)
	}
	return events
}

// replace changes the output from one offset to another, and keeps the other
// events in their places.
func (s *stream) replace(from, to int, text []byte) {
	if bytes.Equal(s.data[from:to], text) {
		return
	}
	s.data = slices.Replace(s.data, from, to, text...)
	for i := range s.others {
		if o := &s.others[i]; o.offset > from {
			o.offset = max(o.offset, to) - (to - from) + len(text)
		}
	}
}
