package fuzz

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// A subject is one worker's parser.
type subject struct {
	parser replayer.Parser
	end    func()
	// history holds the last plans that its present process was given.
	history []plan
}

const maxHistory = 2048

func (s *subject) remember(p plan) {
	s.history = append(s.history[max(len(s.history)-maxHistory+1, 0):], p)
}

func (s *subject) reset() {
	s.end()
	s.history = nil
}

// stuck is how long a parser in this process may take. It cannot be stopped, so
// it is left behind.
const stuck = time.Minute

// judge returns the parser's own faults, but for those of the masked kinds.
func (s *subject) judge(ctx context.Context, rec *cast.Recording, masked []judge.Kind) (replayer.Judgement, error) {
	type outcome struct {
		replayer.Judgement
		err error
	}
	done := make(chan outcome, 1)
	go func() {
		j, err := replayer.Replay(ctx, rec, s.parser)
		done <- outcome{j, err}
	}()
	var o outcome
	select {
	case o = <-done:
	case <-time.After(stuck):
		o.Broke, o.Faults = true, []judge.Fault{{Kind: judge.Hang, Blame: judge.Parser, Detail: "it did not finish within " + stuck.String()}}
	}
	if o.Broke {
		s.history = nil
	}
	o.Faults = slices.DeleteFunc(o.Faults, func(f judge.Fault) bool { return f.Blame != judge.Parser || slices.Contains(masked, f.Kind) })
	return o.Judgement, o.err
}

// hangsBriefly is a quick guess at whether the parser hangs on a recording: it
// waits only a multiple of what the plainest stream has just taken.
func (s *subject) hangsBriefly(ctx context.Context, rec *cast.Recording) bool {
	plainest, _ := plan{}.recording(false)
	_, _ = s.parser.Parse(ctx, plainest) // It may have to start.
	began := time.Now()
	_, _ = s.parser.Parse(ctx, plainest)
	ctx, cancel := context.WithTimeout(ctx, 100*time.Millisecond+20*time.Since(began))
	defer cancel()
	j, err := s.judge(ctx, rec, nil)
	return errors.Is(err, context.DeadlineExceeded) || hasKind(j, judge.Hang)
}

func hasKind(j replayer.Judgement, kind judge.Kind) bool {
	return slices.ContainsFunc(j.Faults, func(f judge.Fault) bool { return f.Kind == kind })
}
