package fuzz

import (
	"slices"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// fewest leaves out runs of items, long ones first, for as long as the rest fail.
func fewest[T any](items []T, fails func([]T) bool) []T {
	for size := len(items); size > 0; size /= 2 {
		for end := len(items); end > 0; end -= size {
			if rest := slices.Concat(items[:max(end-size, 0)], items[end:]); fails(rest) {
				items = rest
			}
		}
	}
	return items
}

// shrinkPlan returns the plainest plan that it can find to fail.
func shrinkPlan(p plan, fails func(plan) bool) plan {
	for {
		before := p.picks
		p.picks = fewest(p.picks, func(picks []pick) bool { return fails(p.with(picks)) })
		for i := range p.picks {
			p.picks = plainest(p.picks, i, func(picks []pick) bool { return fails(p.with(picks)) })
		}
		if slices.Equal(before, p.picks) {
			return p
		}
	}
}

// plainest puts a plainer trait, or else a lower number, in the place of one pick.
func plainest(picks []pick, i int, fails func([]pick) bool) []pick {
	try := func(t *trait, n int) bool {
		changed := slices.Clone(picks)
		if changed[i] = (pick{t, n}); !fails(changed) {
			return false
		}
		picks = changed
		return true
	}
	k := picks[i]
	for _, t := range allTraits() {
		if t != k.trait && k.includes(t) && (try(t, 0) || t.limit > 1 && try(t, min(k.n+1, t.limit-1))) {
			return picks
		}
	}
	if !k.sized {
		for n := 0; n < min(k.n, 16) && !try(k.trait, n); n++ {
			continue
		}
		return picks
	}
	for low := 0; low < picks[i].n; {
		if middle := (low + picks[i].n) / 2; !try(k.trait, middle) {
			low = middle + 1
		}
	}
	return picks
}

// shrinkBytes is for a fault that needs no truth, such as a crash.
func shrinkBytes(rec *cast.Recording, fails func(*cast.Recording) bool) *cast.Recording {
	h := cast.Header{Size: rec.Size, Meta: &cast.Meta{Exact: true, Nonce: rec.Nonce(), After: rec.Meta.After}}
	events, _ := rec.ReadAll() // They are in memory.
	if !fails(cast.New(h, events)) {
		return rec
	}
	failsWith := func(events []cast.Event) bool { return fails(cast.New(h, events)) }
	events = fewest(events, failsWith)
	for i, e := range events {
		if e.Code == cast.Output {
			events[i].Data = fewest(e.Data, func(data []byte) bool {
				events[i].Data = data
				return len(data) > 0 && failsWith(events)
			})
		}
	}
	return cast.New(h, events)
}

// shrinkSteps leaves steps out of a real recording, where its marks are judged
// to be none the worse for it.
func shrinkSteps(rec *cast.Recording, fails func(*cast.Recording) bool) *cast.Recording {
	events, _ := rec.ReadAll()
	whole, err := judge.Examine(rec)
	if err != nil {
		return rec
	}
	// A step that submits nothing goes with the command before it.
	keep := func(truth []cast.Truth) *cast.Recording {
		h, kept, keeping := cast.Header{Size: rec.Size, Meta: new(*rec.Meta)}, []cast.Event{}, true
		h.Meta.Truth, h.Meta.Simulated = truth, append(slices.Clip(h.Meta.Simulated), "steps were left out")
		for _, e := range events {
			numbered := func(t cast.Truth) bool { return t.Step == e.Number() }
			if e.Code == cast.Step && slices.ContainsFunc(rec.Meta.Truth, numbered) {
				keeping = slices.ContainsFunc(truth, numbered)
			}
			if keeping || e.Code == cast.Stop {
				kept = append(kept, e)
			}
		}
		return cast.New(h, kept)
	}
	// Only the last can go: an editor that draws at absolute places needs the rows above.
	shrunk := rec
	for count := len(rec.Meta.Truth) - 1; count > 0; count-- {
		shorter := keep(rec.Meta.Truth[:count])
		if e, err := judge.Examine(shorter); err != nil || len(e.Faults) > len(whole.Faults) || !fails(shorter) {
			break
		}
		shrunk = shorter
	}
	return shrunk
}
