package fuzz

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// shrinkTime is the most that is spent on each way of shrinking one finding.
const shrinkTime = 8 * time.Second

// leak names a fault that needs an earlier recording in the same process.
const leak = "state-from-earlier-recording"

// An inquiry makes one failure into a finding.
type inquiry struct {
	*search
	*failure
	kind judge.Kind
	// after holds the plans that the parser is given first.
	after []plan
}

// investigate shrinks a failure, steers the search away from its cause, and reports it if it is new.
func (s *search) investigate(ctx context.Context, f *failure) error {
	q := &inquiry{search: s, failure: f, kind: f.Faults[0].Kind}
	original, err := s.build(f.plan)
	if err != nil {
		return err
	}
	// Most faults need no earlier recording, and are shrunk in one process.
	rec, shrunk := q.shrink(ctx, q.quickly)
	j, again := q.afresh(ctx, rec)
	if !again {
		if j, again = q.afresh(ctx, original); !again && s.seen[leak] {
			return nil
		}
		if again || q.findEarlier(ctx) {
			rec, shrunk = q.shrink(ctx, func(ctx context.Context, rec *cast.Recording) bool { _, fails := q.afresh(ctx, rec); return fails })
			j, again = q.afresh(ctx, rec)
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	name := "not-repeatable"
	if again {
		name = q.steer(shrunk, j)
	} else {
		rec, j = original, f.Judgement
	}
	return s.report(name, Finding{Recording: rec, Judgement: j, Once: !again})
}

func (q *inquiry) quickly(ctx context.Context, rec *cast.Recording) bool {
	if q.kind == judge.Hang {
		return q.subject.hangsBriefly(ctx, rec)
	}
	j, err := q.subject.judge(ctx, rec, q.masked)
	return err == nil && q.same(j)
}

// afresh gives a recording to a new process, as `shellac replay` will.
func (q *inquiry) afresh(ctx context.Context, rec *cast.Recording) (_ replayer.Judgement, fails bool) {
	q.subject.reset()
	defer q.subject.reset()
	j, err := q.subject.judge(ctx, rec, q.masked)
	return j, err == nil && q.same(j)
}

// same reports whether a smaller case shows the fault. One bug gives wrong
// answers of many kinds, so any will do.
func (q *inquiry) same(j replayer.Judgement) bool {
	if q.Broke {
		return hasKind(j, q.kind)
	}
	return len(j.Faults) > 0 && !j.Broke
}

// recording builds a plan, to come after others.
func (q *inquiry) recording(p plan, after []plan) *cast.Recording {
	// A real recording that could not be read would have ended the search.
	rec, _ := q.build(p)
	for _, earlier := range after {
		var text strings.Builder
		first, _ := q.build(earlier)
		first.Meta.Truth = nil
		_ = first.Encode(&text)
		rec.Meta.After = append(rec.Meta.After, text.String())
	}
	return rec
}

// findEarlier looks for the earlier cases that the fault needs.
func (q *inquiry) findEarlier(ctx context.Context) bool {
	for count := 1; len(q.after) < len(q.earlier); count *= 4 {
		q.after = q.earlier[max(len(q.earlier)-count, 0):]
		if _, fails := q.afresh(ctx, q.recording(q.plan, q.after)); fails {
			return true
		}
	}
	q.after = nil
	return false
}

func (q *inquiry) shrink(ctx context.Context, test func(context.Context, *cast.Recording) bool) (*cast.Recording, plan) {
	deadline := time.Now().Add(shrinkTime)
	going := func() bool { return ctx.Err() == nil && time.Now().Before(deadline) }
	fails := func(p plan, after []plan) bool { return going() && test(ctx, q.recording(p, after)) }
	q.after = fewest(q.after, func(after []plan) bool { return fails(q.plan, after) })
	p := shrinkPlan(q.plan, func(p plan) bool { return fails(p, q.after) })
	for i, earlier := range q.after {
		q.after = slices.Clone(q.after)
		q.after[i] = shrinkPlan(earlier, func(earlier plan) bool {
			return going() && fails(p, slices.Concat(q.after[:i], []plan{earlier}, q.after[i+1:]))
		})
	}
	rec, still := q.recording(p, q.after), func(rec *cast.Recording) bool { return going() && test(ctx, rec) }
	if q.Broke {
		return shrinkBytes(rec, still), p
	} else if p.real != nil {
		return shrinkSteps(rec, still), p
	}
	return rec, p
}

// steer keeps later cases clear of a cause, and names it.
func (q *inquiry) steer(shrunk plan, j replayer.Judgement) string {
	// Real recordings would only show the same bugs again, at greater length.
	q.planner.corpus = nil
	c := shrunk.cause()
	switch {
	case len(q.after) > 0:
		q.planner.avoid = append(q.planner.avoid, q.after[len(q.after)-1].cause())
		return leak
	case shrunk.real != nil && len(c) == 0:
		return "real-" + shrunk.real.Meta.Scenario
	case shrunk.real != nil:
		return "real-" + shrunk.real.Meta.Scenario + "+" + c.String()
	case len(c) == 0:
		q.hopeless = j.Broke
		for _, f := range j.Faults {
			q.masked = append(q.masked, f.Kind)
		}
	}
	q.planner.avoid = append(q.planner.avoid, c)
	if slices.ContainsFunc(c, func(t *trait) bool { return t.stage == damaging }) {
		return "damaged-" + string(q.kind)
	}
	return c.String()
}

// Cell is that of every stream that is built.
func Cell() cast.Cell { return cast.Cell{Shell: "simulated", Integration: "fuzz", Theme: "plain"} }

func (s *search) report(name string, f Finding) error {
	var events strings.Builder
	for e := range f.Recording.Events {
		if events.WriteString(string(e.Code) + string(e.Data) + "\n"); e.Code == cast.Output {
			f.Bytes += len(e.Data)
		}
	}
	// Crashes of several causes may shrink to the same bytes.
	if s.seen[name] || f.Broke && s.seen[events.String()] {
		return nil
	}
	s.seen[name], s.seen[events.String()] = true, true
	meta := f.Recording.Meta
	if meta.Scenario = name; meta.Exact {
		meta.Cell, meta.Simulated = Cell(), []string{"the whole stream"}
	}
	s.findings++
	return s.Found(f)
}
