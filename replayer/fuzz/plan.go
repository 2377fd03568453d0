package fuzz

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/cast"
)

// A plan is a case before it is built. Any list of picks has a known truth, so
// a plan is shrunk by leaving picks out.
type plan struct {
	picks []pick
	// real is the recording that is changed, or nil for a stream that is built.
	real *cast.Recording
}

func (p plan) with(picks []pick) plan { return plan{picks, p.real} }

// A cause is the set of traits in a shrunk plan.
type cause []*trait

func (p plan) cause() (c cause) {
	for _, k := range p.picks {
		c = append(c, k.trait)
	}
	slices.SortFunc(c, func(a, b *trait) int { return cmp.Compare(a.name, b.name) })
	return slices.Compact(c)
}

func (c cause) String() string {
	names := make([]string, len(c))
	for i, t := range c {
		names[i] = t.name
	}
	return cmp.Or(strings.Join(names, "+"), "any-command")
}

func (p plan) has(c cause) bool {
	for _, t := range c {
		if !slices.ContainsFunc(p.picks, func(k pick) bool { return k.includes(t) }) {
			return false
		}
	}
	return len(c) > 0
}

// A planner deals out the cases of a run: each trait alone, and then mixtures.
// A case depends only on the seed, its number and the causes found before it.
type planner struct {
	seed   uint64
	corpus []*cast.Recording
	// avoid holds the causes that are left out, so that they do not hide others.
	avoid []cause

	sweep                                    [][]pick
	built, common, rewrites, damages, splits []*trait
	next                                     *trait
}

func newPlanner(seed uint64, corpus []*cast.Recording) *planner {
	of := func(when stage) []*trait { return traitsWhere(func(t *trait) bool { return t.stage == when }) }
	p := &planner{
		seed: seed, corpus: corpus, sweep: [][]pick{nil}, next: of(boundary)[0],
		built:    traitsWhere(func(t *trait) bool { return t.stage != rewriting && t.stage != damaging }),
		common:   traitsWhere(func(t *trait) bool { return t.common }),
		rewrites: of(rewriting), damages: of(damaging), splits: of(reading),
	}
	for _, t := range p.built {
		for _, n := range t.samples() {
			p.sweep = append(p.sweep, []pick{{t, n}})
		}
	}
	return p
}

// builtFirst is how many mixtures come before any real recording. A bug that a
// built stream can show is better shown by one.
const builtFirst = 2000

func (p *planner) plan(number int) plan {
	r := rand.New(rand.NewPCG(p.seed, uint64(number)))
	var made plan
	switch kind := r.IntN(16); {
	case number < len(p.sweep):
		made.picks = slices.Clone(p.sweep[number])
	case kind == 0 && len(p.corpus) > 0 && number > len(p.sweep)+builtFirst:
		made = plan{append(draw(r, p.rewrites, r.IntN(3)), draw(r, p.splits, r.IntN(3))...), p.corpus[r.IntN(len(p.corpus))]}
	case kind <= 2:
		made.picks = append(p.mix(r, 2+r.IntN(12)), draw(r, p.damages, 1+r.IntN(4))...)
	case kind <= 9:
		made.picks = p.mix(r, 1+r.IntN(4))
	default:
		made.picks = p.mix(r, 4+r.IntN(28))
	}
	for _, c := range p.avoid {
		if made.has(c) {
			t := c[r.IntN(len(c))]
			made.picks = slices.DeleteFunc(made.picks, func(k pick) bool { return k.includes(t) })
		}
	}
	return made
}

func draw(r *rand.Rand, from []*trait, count int) (picks []pick) {
	for range count {
		picks = append(picks, from[r.IntN(len(from))].draw(r))
	}
	return picks
}

func (p *planner) mix(r *rand.Rand, count int) []pick {
	picks := slices.Concat(draw(r, p.built, count), draw(r, p.common, r.IntN(3+count/2)), slices.Repeat([]pick{{p.next, 0}}, r.IntN(2+count/4)))
	r.Shuffle(len(picks), func(i, j int) { picks[i], picks[j] = picks[j], picks[i] })
	return picks
}
