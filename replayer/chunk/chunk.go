// Package chunk splits a recording's output into other reads, to find parsers
// whose answers depend on where a read happens to end.
package chunk

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/scenarios/strict"
)

// Chunking is a way to split output into reads. None moves output across
// input, a resize or the shell's exit.
type Chunking string

// The chunkings.
const (
	// Recorded keeps the reads as they were.
	Recorded Chunking = "recorded"
	// Whole joins reads.
	Whole Chunking = "whole"
	// Random splits at seeded places.
	Random Chunking = "random"
	// Marks splits each mark after its first byte, before its last and between.
	Marks Chunking = "marks"
	// Bytes gives the first 16 KiB a byte at a time.
	Bytes Chunking = "bytes"
)

const (
	singleBytes = 16 << 10
	// maxJoined bounds memory. No terminal returns so much from one read.
	maxJoined = 4 << 20
)

// Names lists what [Select] takes.
func Names() []string {
	return []string{string(Recorded), string(Whole), string(Random), string(Marks), string(Bytes), "all"}
}

// Select returns the named chunkings, but for [Recorded], with which they are compared.
func Select(names []string) (chunkings []Chunking, _ error) {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("unknown chunking %q%s", name, strict.Suggest(name, Names()))
		}
	}
	for _, c := range []Chunking{Whole, Random, Marks, Bytes} {
		if slices.Contains(names, string(c)) || slices.Contains(names, "all") {
			chunkings = append(chunkings, c)
		}
	}
	return chunkings, nil
}

// Apply returns what a parser is given of rec, in other reads.
func (c Chunking) Apply(rec *cast.Recording, seed uint64) *cast.Recording {
	if c == Recorded {
		return rec
	}
	return &cast.Recording{Header: rec.Header, Events: func(yield func(cast.Event, error) bool) {
		s := splitter{Chunking: c, random: rand.New(rand.NewPCG(seed, 0))}
		joined := cast.Event{Code: cast.Output}
		flush := func() bool {
			data := joined.Data
			joined.Data = data[:0]
			for _, piece := range Cut(data, s.cuts(data)) {
				if !yield(cast.Event{Time: joined.Time, Code: cast.Output, Data: piece}, nil) {
					return false
				}
			}
			return true
		}
		for e, err := range rec.Events {
			switch {
			case err != nil, e.Code == cast.Input, e.Code == cast.Resize, e.Code == cast.Exit:
				if !flush() || !yield(e, err) {
					return
				}
			case e.Code == cast.Output:
				if joined.Time, joined.Data = e.Time, append(joined.Data, e.Data...); len(joined.Data) >= maxJoined && !flush() {
					return
				}
			}
		}
		flush()
	}}
}

// Cut splits data at offsets, which are in order. No piece is empty.
func Cut(data []byte, offsets []int) (pieces [][]byte) {
	from := 0
	for _, to := range append(offsets, len(data)) {
		if to = min(to, len(data)); to > from {
			pieces, from = append(pieces, data[from:to]), to
		}
	}
	return pieces
}

type splitter struct {
	Chunking
	random *rand.Rand
	// offset counts the output so far.
	offset int
}

func (s *splitter) cuts(data []byte) (offsets []int) {
	switch s.Chunking {
	case Bytes:
		for at := range min(len(data), singleBytes-s.offset) {
			offsets = append(offsets, at+1)
		}
	case Random:
		// Short reads are the telling ones, and too many of them are slow.
		for at := 0; at < len(data); offsets = append(offsets, at) {
			longest := 4 << s.random.IntN(5)
			at += 1 + s.random.IntN(longest*(1+(s.offset+at)/singleBytes))
		}
	case Marks:
		if !bytes.Contains(data, []byte("33;")) {
			break
		}
		vt.Tokens(data, func(t vt.Token) {
			if _, isMark := parser.ParseMark(t.Data); t.Kind == vt.OSC && isMark {
				start, end := int(t.Start), int(t.End)
				offsets = append(offsets, start+1, start+2+s.random.IntN(end-start-3), end-1)
			}
		})
	}
	s.offset += len(data)
	return offsets
}
