package fuzz

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// A stage says when a trait has its effect.
type stage uint8

const (
	session   stage = iota // once, ahead of the stream
	boundary               // between the traits of one command and those of the next
	setup                  // on how one command is marked and ends
	ahead                  // ahead of its prompt
	prompting              // on its prompt
	wording                // on its text
	editing                // while it is typed
	printing               // on its output
	rewriting              // on a real recording's marks
	damaging               // on the whole stream, whose truth is then lost
	reading                // on how the stream is split
)

// A trait is one way in which a stream departs from the plainest, and keeps a
// known truth. The traits that a fault cannot do without are its cause.
type trait struct {
	name  string
	stage stage
	// like lists plainer traits that this one includes. If one of those is
	// enough for a fault, this one is not its cause.
	like []string
	// apply takes a number below limit. The lower, the plainer.
	apply func(s *stream, n int)
	limit int
	// sized says that the number is a length, and so has a cost.
	sized bool
	// common says that it is often what turns another trait into a fault.
	common bool

	parents []*trait
}

func plain(name string, apply func(*stream)) *trait {
	return &trait{name: name, limit: 1, apply: func(s *stream, _ int) { apply(s) }}
}

func numbered(name string, limit int, apply func(*stream, int)) *trait {
	return &trait{name: name, limit: limit, apply: apply}
}

func sized(name string, limit int, apply func(*stream, int)) *trait {
	return &trait{name: name, limit: limit, sized: true, apply: func(s *stream, n int) { apply(s, n+1) }}
}

func oneOf[T any](name string, apply func(*stream, T), variants ...T) *trait {
	return numbered(name, len(variants), func(s *stream, n int) { apply(s, variants[n]) })
}

func (t *trait) kindOf(plainer ...string) *trait {
	t.like = plainer
	return t
}

func (t *trait) often() *trait {
	t.common = true
	return t
}

func at(when stage, traits ...*trait) []*trait {
	for _, t := range traits {
		t.stage = when
	}
	return traits
}

// allTraits lists each trait after those that it is like.
var allTraits = sync.OnceValue(func() []*trait {
	all := slices.Concat(turnTraits(), endTraits(), sessionTraits(), aheadTraits(), outputTraits(), drawingTraits(),
		commandTraits(), promptTraits(), splitTraits(), rewriteTraits(), damageTraits())
	for i, t := range all {
		for _, name := range t.like {
			t.parents = append(t.parents, all[slices.IndexFunc(all[:i], func(p *trait) bool { return p.name == name })])
		}
	}
	return all
})

func traitsWhere(keep func(*trait) bool) []*trait {
	return slices.DeleteFunc(slices.Clone(allTraits()), func(t *trait) bool { return !keep(t) })
}

// includes reports whether t is other, or a kind of it.
func (t *trait) includes(other *trait) bool {
	return t == other || slices.ContainsFunc(t.parents, func(p *trait) bool { return p.includes(other) })
}

// maxSwept is the most variants of a trait that are each tried alone.
const maxSwept = 128

// samples lists the numbers that a trait is tried with alone.
func (t *trait) samples() (numbers []int) {
	if t.sized {
		// Limits and buffers are mostly of a power of two.
		for n := 1; n < t.limit; n *= 2 {
			numbers = append(numbers, n)
		}
		return append(numbers, t.limit-1)
	}
	for n := range min(t.limit, maxSwept) {
		numbers = append(numbers, n)
	}
	return numbers
}

func (t *trait) draw(r *rand.Rand) pick {
	if !t.sized {
		return pick{t, r.IntN(t.limit)}
	}
	// Most lengths are short, and about one in a hundred is within a factor of ten of the limit.
	return pick{t, int(math.Pow(float64(t.limit), r.Float64()*r.Float64())) - 1}
}

// A pick is one use of a trait.
type pick struct {
	*trait
	n int
}
