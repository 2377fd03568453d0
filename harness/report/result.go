// Package report writes the results of a run for people and for programs.
package report

import (
	"fmt"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Verdict is what came of one case.
type Verdict string

// The verdicts.
const (
	Pass Verdict = "pass"
	Fail Verdict = "fail"
	// Known is a listed failure, failing as listed.
	Known Verdict = "known"
	// Fixed is a listed failure that passed.
	Fixed Verdict = "fixed"
	Skip  Verdict = "skip"
	// Error means that the harness could not judge the case.
	Error Verdict = "error"
)

// Verdicts lists every verdict, in the order in which they are counted.
func Verdicts() []Verdict { return []Verdict{Pass, Known, Skip, Fixed, Fail, Error} }

// Fails reports whether the verdict fails a run.
func (v Verdict) Fails() bool { return v == Fail || v == Fixed || v == Error }

// Result is the verdict on one scenario in one cell, once.
type Result struct {
	Scenario string `json:"scenario"`
	cast.Cell
	Verdict Verdict       `json:"verdict"`
	Faults  []judge.Fault `json:"faults"`
	// Repeat counts from 1, in a run that has repeats.
	Repeat int `json:"repeat,omitempty"`
	// Reason explains any verdict but pass and fail.
	Reason string `json:"reason,omitempty"`
	// Recording is the file that was replayed, saved or kept.
	Recording string `json:"recording,omitempty"`
	// Again is the command that repeats a failure, and Accept the one that accepts it.
	Again  string `json:"again,omitempty"`
	Accept string `json:"accept,omitempty"`
	// Diff runs from the golden to the answers.
	Diff string `json:"diff,omitempty"`
	// Screen holds the rows that the terminal showed at an error.
	Screen []string `json:"screen,omitempty"`
	// Simulated names whatever in the stream did not come from a real shell.
	Simulated []string `json:"simulated,omitempty"`
	// PeakMemory is the most that the client had resident, in bytes, where that is known.
	PeakMemory int64 `json:"peak_memory,omitempty"`

	// Subject is the parser or client that was judged.
	Subject  string        `json:"-"`
	Duration time.Duration `json:"-"`
	// File and Line place the case in the user's project, if it is from there.
	File string `json:"-"`
	Line int    `json:"-"`
	// Source and Answers are given for a case that has faults or an error, where
	// they exist. They can be read until the reporter is closed.
	Source  *cast.Recording `json:"-"`
	Answers []judge.Answer  `json:"-"`
}

// Name is the scenario, and its cell if it has one.
func (r Result) Name() string {
	if r.Cell == (cast.Cell{}) {
		return r.Scenario
	}
	return r.Scenario + " " + r.Cell.String()
}

func (r Result) repeatLabel() string {
	if r.Repeat == 0 {
		return ""
	}
	return fmt.Sprintf(" #%d", r.Repeat)
}

// Headline says in one line why a case fails.
func (r Result) Headline() string {
	text := r.Reason
	if r.Verdict == Fail && len(r.Faults) > 0 {
		text = r.Faults[0].Error()
	}
	return OneLine(clip(text, 500))
}

// cutShort stands for the cases that a run never came to, so that its report is not green.
func cutShort(left int) Result {
	return Result{Scenario: "not-reached", Verdict: Error, Reason: fmt.Sprintf("the run was cut short, with %d cases left", left)}
}

// Reporter takes each result of a run in order, on one goroutine.
type Reporter interface {
	Add(Result) error
	// Close finishes the report. It is also called when a run is cut short.
	Close() error
}

// Tally counts results by verdict.
type Tally map[Verdict]int

// Total counts all results.
func (t Tally) Total() (n int) {
	for _, count := range t {
		n += count
	}
	return n
}
