package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
)

// Judge drops the answers for lines that did not run, and aligns the rest with
// the steps, in order, for the fewest faults. It returns the subject's faults.
func (e *Evidence) Judge(answers []Answer, subject Subject) []Fault {
	if len(e.steps) == 0 {
		return nil
	}
	a := &aligner{Evidence: e, subject: subject}
	a.answers = slices.DeleteFunc(slices.Clone(answers), func(answer Answer) bool { return answer.Status == parser.NotRun })
	var faults []Fault
	for p := a.search(); p != nil; p = p.from {
		slices.Reverse(p.faults)
		faults = append(faults, p.faults...)
	}
	slices.Reverse(faults)
	return faults
}

type aligner struct {
	*Evidence
	subject Subject
	answers []Answer
}

// place counts the steps and the answers that are accounted for.
type place struct{ steps, answers int }

// alignment is a way to reach a place: the last move, and those before it.
type alignment struct {
	place
	from   *alignment
	faults []Fault
	cost   int
}

// search tries the cheapest alignments first, so right answers take one pass.
// Where nearly all are wrong that would take quadratic time, and past a budget
// the rest are paired as they come.
func (a *aligner) search() *alignment {
	goal := place{len(a.steps), len(a.answers)}
	furthest := &alignment{}
	byCost := [][]*alignment{{furthest}}
	// Of two ways to a place that cost the same, the first is kept: it is the likelier.
	cheapest := map[place]int{}
	for level, budget := 0, 20_000+8*(goal.steps+goal.answers); budget > 0; {
		if len(byCost[level]) == 0 {
			level++
			continue
		}
		last := len(byCost[level]) - 1
		at := byCost[level][last]
		if byCost[level] = byCost[level][:last]; at.place == goal {
			return at
		} else if cheapest[at.place] < at.cost {
			continue
		}
		budget--
		if min(at.steps, at.answers) > min(furthest.steps, furthest.answers) {
			furthest = at
		}
		for _, next := range slices.Backward(a.moves(at)) {
			if known, reached := cheapest[next.place]; reached && known <= next.cost {
				continue
			}
			for cheapest[next.place] = next.cost; len(byCost) <= next.cost; {
				byCost = append(byCost, nil)
			}
			byCost[next.cost] = append(byCost[next.cost], next)
		}
	}
	for furthest.place != goal {
		furthest = a.moves(furthest)[0]
	}
	return furthest
}

// moves lists the ways on from a place, the likeliest first.
func (a *aligner) moves(from *alignment) (moves []*alignment) {
	move := func(steps, answers int, faults []Fault) {
		moves = append(moves, &alignment{place{from.steps + steps, from.answers + answers}, from, faults, from.cost + cost(faults)})
	}
	rest := a.answers[from.answers:]
	if from.steps < len(a.steps) {
		s := a.steps[from.steps]
		for n := 1; n <= min(s.lineCount(), len(rest)); n++ {
			move(1, n, a.compare(s, rest[:n], a.subject))
		}
		move(1, 0, a.compare(s, nil, a.subject))
	}
	if len(rest) > 0 {
		move(0, 1, a.surplus(rest[0], from.steps))
	}
	return moves
}

// cost counts faults. Of as many, it favours those that say what is wrong with
// an answer over those that call it lost or stray.
func cost(faults []Fault) (sum int) {
	for _, f := range faults {
		if sum += 4; f.Kind == LostCommand || f.Kind == PhantomCommand {
			sum++
		}
	}
	return sum
}

// surplus judges an answer that belongs to no step, and comes before step next.
func (a *aligner) surplus(answer Answer, next int) []Fault {
	if !answer.claims() {
		return nil
	}
	around := a.steps[max(next-1, 0):min(next+1, len(a.steps))]
	if slices.ContainsFunc(around, func(s *step) bool { return s.noisy || s.forged && !a.subject.KnowsNonce }) {
		return nil
	}
	s := around[len(around)-1]
	fault := Fault{Step: s.Step, Kind: PhantomCommand, Blame: a.subject.Blame, Offset: s.offset}
	if answer.Start > 0 {
		fault.Offset = answer.Start
	}
	fault.Detail = "an answer for no command that ran: " + answer.summary()
	return []Fault{fault}
}

// claims reports whether an answer would mislead if no command stood behind it.
func (a Answer) claims() bool { return a.succeeded() || strings.TrimSpace(a.Output) != "" }

func (a Answer) summary() string {
	return fmt.Sprintf("command %s, output %s, exit %s", cast.Quote(a.Command.Command), cast.Quote(a.Output), exitText(a.Exit))
}
