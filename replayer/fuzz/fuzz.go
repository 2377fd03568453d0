// Package fuzz searches for streams that a parser gets wrong.
//
// It builds streams whose truth is known by construction, changes real
// recordings in ways that keep their truth, and damages streams, which are then
// judged only for crashes and hangs. No parser is ever the oracle.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Params say what is searched, and for how long.
type Params struct {
	// Open returns a parser for each worker, and what ends its processes. After
	// that the parser starts afresh.
	Open func() (_ replayer.Parser, reset func(), _ error)
	// Corpus holds the real recordings that are changed.
	Corpus []*cast.Recording
	// Seed decides the cases and so the findings, whatever the number of Workers.
	Seed    uint64
	Workers int
	// The search ends at the first of Time and Cases that is not 0. A finding is
	// still shrunk when the time is up.
	Time  time.Duration
	Cases int
	// Shard, counted from 0, takes one in every Shards cases.
	Shard, Shards int
	// Found is called for each finding, on the goroutine of [Search].
	Found func(Finding) error
	// Tried counts the cases so far.
	Tried *atomic.Int64
}

// Finding is the smallest case that was found for one cause.
type Finding struct {
	// Recording's scenario names the cause.
	Recording *cast.Recording
	replayer.Judgement
	// Bytes counts the recording's output.
	Bytes int
	// Once says that the fault did not come again.
	Once bool
}

// maxFindings is more than anyone mends before the next run.
const maxFindings = 100

type search struct {
	Params
	planner  *planner
	subjects []*subject
	// masked lists the kinds of fault that the plainest stream has, and so every other.
	masked []judge.Kind
	// seen holds the names and streams of the findings.
	seen     map[string]bool
	findings int
	// hopeless says that the parser breaks on the plainest stream.
	hopeless bool
}

// Search tries cases until its time is up. It returns an error only if it could not go on.
func Search(ctx context.Context, p Params) error {
	if p.Time <= 0 && p.Cases <= 0 {
		return errors.New("a search needs a time or a number of cases")
	}
	corpus := slices.DeleteFunc(slices.Clone(p.Corpus), func(rec *cast.Recording) bool { return rec.Meta == nil || len(rec.Meta.Truth) == 0 })
	s := &search{Params: p, planner: newPlanner(p.Seed, corpus), seen: map[string]bool{}}
	s.Shards, s.Tried = max(p.Shards, 1), cmp.Or(p.Tried, new(atomic.Int64))
	defer func() {
		for _, sub := range s.subjects {
			sub.reset()
		}
	}()
	for range max(p.Workers, 1) {
		parser, reset, err := p.Open()
		if err != nil {
			return err
		}
		s.subjects = append(s.subjects, &subject{parser: parser, end: reset})
	}
	// The plainest stream comes first, and shows what the parser says of itself.
	first, err := s.try(ctx, s.subjects[0], plan{})
	if first != nil {
		err = s.investigate(ctx, first)
	}
	deadline := time.Now().Add(p.Time)
	for next := 0; err == nil && !s.hopeless && s.findings < maxFindings; {
		var f *failure
		if f, err = s.untilFailure(ctx, next, deadline); f == nil || err != nil {
			break
		}
		next, err = f.number+1, s.investigate(ctx, f)
	}
	return cmp.Or(context.Cause(ctx), err)
}

// A failure is a case as it first failed.
type failure struct {
	number  int
	plan    plan
	subject *subject
	// earlier holds what the same process had been given.
	earlier []plan
	replayer.Judgement
}

func (s *search) try(ctx context.Context, sub *subject, p plan) (*failure, error) {
	rec, err := s.build(p)
	if err != nil {
		return nil, err
	}
	earlier := sub.history
	sub.remember(p)
	j, err := sub.judge(ctx, rec, s.masked)
	if err != nil || len(j.Faults) == 0 {
		return nil, err
	}
	return &failure{plan: p, subject: sub, earlier: earlier, Judgement: j}, nil
}

func (s *search) build(p plan) (*cast.Recording, error) {
	return p.recording(replayer.KnowsNonce(s.subjects[0].parser))
}

// untilFailure returns the first case from a number on that fails. Every case
// before it has been tried by then, so which it is does not depend on timing.
func (s *search) untilFailure(ctx context.Context, from int, deadline time.Time) (*failure, error) {
	var next atomic.Int64
	var stop atomic.Bool
	var workers sync.WaitGroup
	failures, errs := make([]*failure, len(s.subjects)), make([]error, len(s.subjects))
	for i, sub := range s.subjects {
		workers.Go(func() {
			for !stop.Load() && (s.Time <= 0 || time.Now().Before(deadline)) {
				number := from + int(next.Add(1)-1)
				if s.Cases > 0 && number >= s.Cases {
					return
				}
				if failures[i], errs[i] = s.try(ctx, sub, s.planner.plan(number*s.Shards+s.Shard)); failures[i] != nil {
					failures[i].number = number
				}
				if s.Tried.Add(1); failures[i] != nil || errs[i] != nil {
					stop.Store(true)
				}
			}
		})
	}
	workers.Wait()
	if failures = slices.DeleteFunc(failures, func(f *failure) bool { return f == nil }); len(failures) == 0 {
		return nil, cmp.Or(errs...)
	}
	first := slices.MinFunc(failures, func(a, b *failure) int { return a.number - b.number })
	s.Tried.Store(int64(first.number + 1)) // Those after it are tried again.
	return first, cmp.Or(errs...)
}
