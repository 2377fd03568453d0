package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/golden"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// ledger holds results against the lists of known failures.
type ledger struct {
	options       Options
	blames        []judge.Blame
	builtin, user golden.Known
	// used says, of each entry of the user's that covered a case, whether it
	// matched a fault.
	used     map[*golden.Entry]bool
	accepted golden.Known
	// partial says that some of the suite's cases are left out.
	partial bool

	firstError string
}

func openLedger(o Options, blames []judge.Blame) (l *ledger, err error) {
	l = &ledger{options: o, blames: blames, used: map[*golden.Entry]bool{}, partial: o.Shard != ""}
	if len(blames) == 0 {
		return l, nil
	}
	if l.builtin, err = golden.BuiltinKnown(); err != nil {
		return nil, err
	}
	l.user, err = golden.ReadKnown(o.Known)
	return l, err
}

// settle gives a judged case its verdict.
func (l *ledger) settle(r *report.Result) {
	if r.Verdict == report.Error {
		l.firstError = cmp.Or(l.firstError, r.Name()+": "+r.Reason)
	}
	if r.Verdict != "" {
		return
	}
	mine, builtin := l.covering(l.user, r), l.covering(l.builtin, r)
	var matched golden.Known
	var reasons []string
	r.Verdict = report.Pass
	for _, f := range r.Faults {
		if !slices.Contains(l.blames, f.Blame) {
			continue
		}
		entries := slices.DeleteFunc(slices.Concat(mine, builtin, matched), func(e *golden.Entry) bool {
			return e.Subject != subjectOf(f, r) || e.Fault != string(f.Kind)
		})
		if len(entries) == 0 && l.options.Accept {
			entries = golden.Known{l.accept(f, r)}
		}
		if len(entries) == 0 {
			r.Verdict = report.Fail
			continue
		}
		if matched = append(matched, entries...); !slices.Contains(reasons, entries[0].Reason) {
			reasons = append(reasons, entries[0].Reason)
		}
	}
	if r.Verdict == report.Pass && len(matched) > 0 {
		r.Verdict, r.Reason = report.Known, strings.Join(reasons, "; ")
	}
	for _, e := range mine {
		still := slices.Contains(matched, e)
		l.used[e] = l.used[e] || still
		// An entry for many cases is stale only if none of them fails.
		if !still && !isPattern(e) && r.Verdict != report.Fail && !l.options.Accept {
			r.Verdict, r.Reason = report.Fixed, fmt.Sprintf("%s lists the fault %s, which is gone: take it off the list", l.options.Known, e.Fault)
		}
	}
	if r.Verdict == report.Pass || r.Verdict == report.Known {
		r.Again, r.Accept = "", ""
	} else if r.Accept == "" {
		r.Accept = r.Again + " --accept"
	}
}

func isPattern(e *golden.Entry) bool { return strings.Contains(e.Scenario+e.Cell, "*") }

func subjectOf(f judge.Fault, r *report.Result) string {
	if f.Blame == judge.Script {
		return golden.ScriptSubject
	}
	return r.Subject
}

// covering returns the entries that are about a case, and about a subject that is being judged.
func (l *ledger) covering(known golden.Known, r *report.Result) (entries golden.Known) {
	for _, e := range known {
		judged := e.Subject == r.Subject || e.Subject == golden.ScriptSubject && slices.Contains(l.blames, judge.Script)
		if judged && e.Covers(r.Scenario, r.Cell) {
			entries = append(entries, e)
		}
	}
	return entries
}

func (l *ledger) accept(f judge.Fault, r *report.Result) *golden.Entry {
	e := &golden.Entry{Subject: subjectOf(f, r), Scenario: r.Scenario, Cell: r.Cell.String(), Fault: string(f.Kind), Reason: f.Detail}
	l.accepted = append(l.accepted, e)
	return e
}

func (l *ledger) stale(e *golden.Entry) bool {
	used, covered := l.used[e]
	// One shard sees too few of a pattern's cases to tell.
	return covered && !used && (!isPattern(e) || !l.partial)
}

// close writes the list for --accept, and otherwise fails on a stale pattern.
func (l *ledger) close() (err error) {
	file, stderr := l.options.Known, l.options.Stderr
	if !l.options.Accept {
		for _, e := range l.user {
			if isPattern(e) && l.stale(e) {
				fmt.Fprintf(stderr, "%s lists the fault %s for %s in %s, and no such case has it: take it off the list\n", file, e.Fault, e.Scenario, e.Cell)
				err = ErrFault
			}
		}
		return err
	}
	kept := slices.DeleteFunc(slices.Clone(l.user), l.stale)
	removed, before := len(l.user)-len(kept), len(kept)
	seen := map[[4]string]bool{}
	for _, e := range l.accepted {
		// Repeats of a case find its fault again.
		if key := [4]string{e.Subject, e.Scenario, e.Cell, e.Fault}; !seen[key] {
			kept, seen[key] = append(kept, e), true
		}
	}
	if removed+len(l.accepted) == 0 {
		return nil
	}
	if err := kept.Save(file); err != nil {
		return err
	}
	fmt.Fprintf(stderr, "%s: %d added, %d removed\n", file, len(kept)-before, removed)
	return nil
}
