package judge

import (
	"fmt"
	"slices"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
)

// Exactly judges answers for a recording whose truth is exact (see
// [cast.Meta]). Its marks are right by construction, so a parser gets no
// leeway, and what [Evidence.Judge] lets pass counts too: a final newline,
// space around a command, a status, and any answer for a line that did not run.
func Exactly(rec *cast.Recording, answers []Answer) ([]Fault, error) {
	e := &Evidence{home: rec.Meta.Home}
	offsets := map[int]int64{}
	var offset int64
	for event, err := range rec.Events {
		if err != nil {
			return nil, err
		}
		switch event.Code {
		case cast.Output:
			offset += int64(len(event.Data))
		case cast.Step:
			offsets[event.Number()] = offset
		}
	}
	for _, truth := range rec.Meta.Truth {
		e.steps = append(e.steps, &step{Truth: truth, offset: offsets[truth.Step]})
	}
	if faults := e.Judge(answers, Subject{Blame: Parser}); len(faults) > 0 {
		return faults, nil
	}
	ran := slices.DeleteFunc(slices.Clone(answers), func(a Answer) bool { return a.Status == parser.NotRun })
	steps := slices.DeleteFunc(e.steps, func(s *step) bool { return !s.Runs() })
	if len(ran) != len(steps) {
		return []Fault{miscount(steps, ran, offset)}, nil
	}
	var faults []Fault
	for i, s := range steps {
		if kind, detail := s.compareExactly(ran[i]); kind != "" {
			faults = append(faults, Fault{Step: s.Step, Kind: kind, Blame: Parser, Offset: s.offset, Detail: detail})
		}
	}
	return faults, nil
}

// miscount names the first answer that is one too many.
func miscount(steps []*step, ran []Answer, end int64) Fault {
	fault := Fault{Kind: PhantomCommand, Blame: Parser, Offset: end}
	i := 0
	for ; i < min(len(steps), len(ran)-1); i++ {
		if kind, _ := steps[i].compareExactly(ran[i]); kind != "" {
			fault.Step, fault.Offset = steps[i].Step, steps[i].offset
			break
		}
	}
	a := ran[i]
	fault.Detail = fmt.Sprintf("an answer for no command that ran: command %s, status %s, exit %s", cast.Quote(a.Command.Command), a.Status, exitText(a.Exit))
	return fault
}

func (s *step) compareExactly(a Answer) (Kind, string) {
	switch {
	case !a.NoCommand && a.Command.Command != s.Run:
		return WrongCommand, fmt.Sprintf("command is %s, want %s", cast.Quote(a.Command.Command), cast.Quote(s.Run))
	case s.Output != nil && a.Output != *s.Output:
		return WrongOutput, fmt.Sprintf("output is %s, want %s: the final newline differs", cast.Quote(a.Output), cast.Quote(*s.Output))
	case s.Exit == nil && a.Exit != nil:
		return exitFault(a.Exit), fmt.Sprintf("exit is %d, and the shell gave no code for this command", *a.Exit)
	case s.Status != "" && string(a.Status) != s.Status:
		return WrongStatus, fmt.Sprintf("status is %s, want %s", a.Status, s.Status)
	}
	return "", ""
}
