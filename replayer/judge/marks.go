package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/cast"
)

// judgeSpan finds the script's faults in a span, and gives each of its steps
// the leeway that those faults call for.
func (e *Evidence) judgeSpan(sp *span, excused func(step int) bool) {
	d := sp.marks()
	if len(sp.steps) == 0 {
		// A cancelled or empty line. A lone D there closes nothing, and claims nothing.
		claims := d.where(func(x *execution) bool { return x.whole() && x.succeeded() })
		if len(claims) > 0 && !excused(sp.number) {
			s := &step{Truth: cast.Truth{Step: sp.number, Expect: cast.Expect{Ran: new(false)}}}
			e.steps = append(e.steps, s)
			e.judgeNotRun(s, claims)
		}
		return
	}
	for i, s := range sp.steps {
		e.steps = append(e.steps, s)
		s.forged = sp.forged
		own := d
		if coded := d.where((*execution).coded); len(sp.steps) > 1 && len(coded) == len(sp.steps) {
			own = &dialect{used: true, executions: coded[i : i+1]}
			if len(d.lines) == len(coded) {
				own.lines = d.lines[i : i+1]
			}
		}
		switch {
		case excused(s.Step):
			s.optional = e.heard.undelivered(s.Step)
		case !s.Runs():
			e.judgeNotRun(s, own.executions)
		case !own.used:
			e.blame(s, NoMarks, s.offset, "the shell sent no mark for %s", cast.Quote(s.Run))
			s.spoil()
		default:
			e.judgeRun(s, own, sp.ahead)
		}
	}
}

func (e *Evidence) blame(s *step, kind Kind, offset int64, format string, args ...any) {
	e.Faults = append(e.Faults, Fault{Step: s.Step, Kind: kind, Blame: Script, Offset: offset, Detail: fmt.Sprintf(format, args...)})
}

// spoil is for a command whose bounds the marks do not give.
func (s *step) spoil() {
	s.optional, s.anyCommand, s.anyOutput, s.noCode = true, true, true, true
}

func (e *Evidence) judgeNotRun(s *step, executions []*execution) {
	if i := slices.IndexFunc(executions, (*execution).succeeded); i >= 0 {
		e.blame(s, FalseSuccess, executions[i].end.Start, "D reports exit 0 for a line that never ran")
		s.anyExit, s.noisy = true, true
	}
}

func (e *Evidence) judgeRun(s *step, d *dialect, ahead bool) {
	started, ended := d.where((*execution).started), d.where((*execution).ended)
	// Of several executions, those with no code are the step's comments and cancelled lines.
	own := d.where((*execution).coded)
	if len(own) == 0 {
		if !s.StatesARun() && len(d.lines) == 0 {
			s.spoil() // The marks say that it did not run, and nothing says that it did.
			return
		}
		own = d.where((*execution).whole)
	}
	if len(started) > 0 {
		s.offset = started[0].start.Start
	}
	e.judgeLine(s, d)
	if !s.Ends() {
		e.judgeUnended(s, started, own)
		return
	}
	switch {
	case len(own) > 0:
		e.judgeOutput(s, own, ahead)
		e.judgeExit(s, own[len(own)-1])
		e.judgeCwd(s, own[0])
		return
	case len(started) == 0:
		e.blame(s, MissingStart, s.offset, "no C came for %s", cast.Quote(s.Run))
	case len(ended) == 0:
		e.blame(s, MissingEnd, s.offset, "the shell is back at its prompt, and no D came")
	case ahead:
		e.blame(s, OutputBeforeStart, s.offset, "the output and D came ahead of C")
	default:
		e.blame(s, MissingStart, ended[0].end.Start, "D came ahead of C")
	}
	s.spoil()
	if s.noisy = len(started) > 0; len(ended) > 0 {
		e.judgeExit(s, ended[0])
	}
}

// judgeUnended is for a command that is left running, or that ends the shell.
func (e *Evidence) judgeUnended(s *step, started, ended []*execution) {
	if len(started) == 0 {
		e.blame(s, MissingStart, s.offset, "no C came for %s", cast.Quote(s.Run))
		s.spoil()
		return
	}
	if last := started[len(started)-1]; last.succeeded() {
		e.blame(s, FalseSuccess, last.end.Start, "D reports exit 0 for a command that is %s", s.Status)
	}
	// A shell may send the code of its own exit as it goes.
	s.anyExit = len(ended) > 0 && ended[len(ended)-1].coded()
	e.judgeCwd(s, started[0])
}

func (e *Evidence) judgeLine(s *step, d *dialect) {
	var lines []string
	for _, m := range d.lines {
		lines = append(lines, m.Args[0])
	}
	// Two scripts may each send the line.
	if len(lines) > 0 && !sameCommand(s.Run, lines) && !sameCommand(s.Run, slices.Compact(slices.Clone(lines))) {
		e.blame(s, WrongCommand, d.lines[0].Start, "E holds %s, and %s was submitted", cast.Quote(strings.Join(lines, "\n")), cast.Quote(s.Run))
		s.anyCommand = true
	}
}

func (e *Evidence) judgeOutput(s *step, own []*execution, ahead bool) {
	var output strings.Builder
	for _, x := range own {
		output.WriteString(x.output)
	}
	surplus := len(own) > s.lineCount()
	nested := slices.IndexFunc(own, func(x *execution) bool { return x.prompt != nil })
	switch err := s.CheckOutput(output.String()); {
	case nested >= 0:
		e.blame(s, MarksInOutput, own[nested].prompt.Start, "prompt marks lie between C and D, and nothing tells them from the shell's")
		s.spoil()
		s.noisy, s.anyExit = true, true
	case surplus:
		e.blame(s, MarksInOutput, own[0].end.Start, "the marks show %d executions for one command", len(own))
		s.anyCommand, s.anyOutput, s.anyExit, s.noisy = true, true, true, true
	case err == nil:
	case ahead && (s.Output == nil || !strings.Contains(output.String(), *s.Output)):
		e.blame(s, OutputBeforeStart, s.offset, "between C and D the %v", err)
		s.anyOutput = true
	case s.Output != nil && strings.HasPrefix(*s.Output, output.String()):
		e.blame(s, OutputAfterEnd, own[len(own)-1].end.Start, "between C and D the %v", err)
		s.anyOutput = true
	default:
		e.blame(s, WrongOutput, s.offset, "between C and D the %v", err)
		s.anyOutput = true
	}
}

func (e *Evidence) judgeExit(s *step, x *execution) {
	switch {
	case x.code == nil:
		// A D with no code says that the line did not run.
		e.blame(s, MissingExit, x.end.Start, "D has no code, though the command ran")
		s.noCode, s.optional = true, true
	case s.Exit == nil || *x.code == *s.Exit:
	default:
		e.blame(s, exitFault(x.code), x.end.Start, "D reports exit %d, and the command exited %d", *x.code, *s.Exit)
		s.anyExit = true
	}
}

func (e *Evidence) judgeCwd(s *step, x *execution) {
	if want := s.Folder(e.home); s.Cwd != "" && x.cwd != "" && !sameFolder(x.cwd, want) {
		e.blame(s, WrongCwd, s.offset, "the marks give the folder %s, and the command started in %s", cast.Quote(x.cwd), cast.Quote(want))
		s.anyCwd = true
	}
}
