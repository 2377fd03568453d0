package doctor

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Level says how a check came out.
type Level string

// The levels. Only a fault is the set-up's to mend.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Fault   Level = "fault"
)

// Check is one thing that holds, or does not.
type Check struct {
	Name  string `json:"name"`
	Level Level  `json:"level"`
	Text  string `json:"text"`
}

// Diagnosis is what the doctor found.
type Diagnosis struct {
	Shell       string  `json:"shell"`
	Integration string  `json:"integration"`
	Checks      []Check `json:"checks"`
	Causes      []Cause `json:"causes,omitempty"`
	// Mended says that every check held with the causes mended.
	Mended bool `json:"mended"`
	// Trials counts the times that the shell was started.
	Trials int `json:"trials"`
	// Recording is of the probes with the start-up files as they are. It is not redacted.
	Recording *cast.Recording `json:"-"`
}

// Healthy reports whether no check found a fault.
func (d *Diagnosis) Healthy() bool {
	return !slices.ContainsFunc(d.Checks, func(c Check) bool { return c.Level == Fault })
}

func isStuck(f judge.Fault) bool { return f.Kind == stuck }

// checks says which faults each is about, and what holds without them.
var checks = []struct {
	name, holds string
	kinds       []judge.Kind
}{
	{"activation", "", []judge.Kind{stuck, judge.NoMarks}},
	{"marks", "each prompt and command is marked, in order", []judge.Kind{noPrompt, judge.MissingStart, judge.MissingEnd, judge.OutputBeforeStart, judge.OutputAfterEnd, judge.MarksInOutput}},
	{"commands", "the marks name what was typed", []judge.Kind{judge.WrongCommand, judge.WrongCwd}},
	{"output", "the output, and nothing else, lies between the marks", []judge.Kind{judge.WrongOutput}},
	{"exit codes", "successes and failures are reported as they were", []judge.Kind{judge.FalseSuccess, judge.WrongExit, judge.MissingExit}},
	{"proof", "a command made its file, so it really ran", []judge.Kind{judge.WrongEffect}},
}

func (d *doctor) diagnose(o outcome) *Diagnosis {
	result := &Diagnosis{Shell: d.Cell.Name.Shell, Integration: d.Cell.Name.Integration, Recording: o.recording}
	add := func(name string, level Level, text string) {
		result.Checks = append(result.Checks, Check{name, level, strings.ReplaceAll(text, d.home.root, "")})
	}
	own := d.own(o)
	// With no marks at all there is nothing to warn of: it does not work.
	if len(d.bare.dialects)+len(o.dialects) == 0 {
		own = o.faults
	}
	for _, check := range checks {
		other := func(f judge.Fault) bool { return !slices.Contains(check.kinds, f.Kind) }
		switch faults := slices.DeleteFunc(slices.Clone(own), other); {
		case len(faults) > 0:
			if add(check.name, Fault, d.words(faults)); check.holds == "" {
				return result // The other checks were not reached.
			}
		case check.holds == "":
			add(check.name, OK, fmt.Sprintf("the first prompt came after %v (%v with no start-up files)", o.ready.Round(time.Millisecond), d.bare.ready.Round(time.Millisecond)))
		case len(own) == 0 || check.name == "proof" || !slices.ContainsFunc(result.Checks, func(c Check) bool { return c.Name == "marks" && c.Level == Fault }):
			add(check.name, OK, check.holds)
		}
	}
	told := map[int]bool{}
	for _, f := range o.faults {
		if !slices.Contains(own, f) && !told[f.Step] {
			told[f.Step] = true
			add("the script", Warning, d.words([]judge.Fault{f})+"; that is so with no start-up files too")
		}
	}
	for _, risk := range o.risks() {
		add("clients", Warning, risk)
	}
	return result
}

// words describes the first of some faults, and counts the rest.
func (d *doctor) words(faults []judge.Fault) string {
	text := faults[0].Detail
	if step := faults[0].Step; step > 0 && !strings.Contains(text, d.job.Plan.Actions[step-1].Text) {
		text = fmt.Sprintf("for `%s`, %s", d.job.Plan.Actions[step-1].Text, text)
	}
	if len(faults) > 1 {
		text += fmt.Sprintf(" (and %d more)", len(faults)-1)
	}
	return text
}

// Write prints the diagnosis for a person.
func (d *Diagnosis) Write(console *report.Console) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s with the integration %s, in a copy of your home\n\n", d.Shell, d.Integration)
	for _, c := range d.Checks {
		colour := map[Level]report.Verdict{OK: report.Pass, Warning: report.Known, Fault: report.Fail}[c.Level]
		fmt.Fprintf(&out, "%s %-11s %s\n", console.Paint(colour, fmt.Sprintf("%-8s", c.Level)), c.Name, report.OneLine(c.Text))
	}
	indented := func(text string) string { return "    " + strings.ReplaceAll(vt.Visible(text), "\n", "\n    ") + "\n" }
	for _, c := range d.Causes {
		fmt.Fprintf(&out, "\nThe cause is %s:%d\n%s", report.OneLine(c.File), c.Line, indented(c.Text))
		if len(c.Via) > 0 {
			fmt.Fprintf(&out, "That file is loaded by way of %s.\n", report.OneLine(strings.Join(c.Via, ", ")))
		}
		switch {
		case c.Mend != "":
			out.WriteString("Mend, which was tried: delete it or, to keep it in other terminals, write\n" + indented(c.Mend))
		case d.Mended:
			out.WriteString("Mend, which was tried: delete it, or comment it out.\n")
		}
	}
	switch {
	case d.Healthy():
		out.WriteString("\nYour set-up is healthy.\n")
	case len(d.Causes) == 0:
		out.WriteString("\nThe fault is there with no start-up files too: is this the integration that your terminal uses (--integration)?\n")
	case !d.Mended:
		out.WriteString("\nA fault is left with these lines deleted. Mend them, and run the doctor again.\n")
	}
	_, err := io.WriteString(console, out.String())
	return err
}
