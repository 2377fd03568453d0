package judge

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
)

// compare holds the answers for one step, at most one for each of its lines,
// against the step's truth.
func (e *Evidence) compare(s *step, answers []Answer, subject Subject) (faults []Fault) {
	add := func(kind Kind, format string, args ...any) {
		faults = append(faults, Fault{Step: s.Step, Kind: kind, Blame: subject.Blame, Offset: s.offset, Detail: fmt.Sprintf(format, args...)})
	}
	switch {
	case s.forged && !subject.KnowsNonce:
		return nil
	case !s.Runs():
		if !s.anyExit && slices.ContainsFunc(answers, Answer.succeeded) {
			add(FalseSuccess, "exit 0 is reported for %s, which never ran", cast.Quote(s.Run))
		}
		return faults
	case len(answers) == 0:
		if !s.optional {
			add(LostCommand, "%s ran, and there is no answer for it", cast.Quote(s.Run))
		}
		return faults
	}
	var lines []string
	var output strings.Builder
	for _, a := range answers {
		lines = append(lines, a.Command.Command)
		output.WriteString(a.Output)
	}
	first, last := answers[0], answers[len(answers)-1]
	if !s.anyCommand && !first.NoCommand && !sameCommand(s.Run, lines) {
		add(WrongCommand, "command is %s, want %s", cast.Quote(strings.Join(lines, "\n")), cast.Quote(s.Run))
	}
	if err := s.CheckOutput(output.String()); err != nil && !s.anyOutput && !s.cutByLimit(last) {
		add(WrongOutput, "%v", err)
	}
	if kind, detail := s.compareEnd(last); kind != "" {
		add(kind, "%s", detail)
	}
	if s.Cwd != "" && first.Cwd != "" && !s.anyCwd && !sameFolder(first.Cwd, s.Folder(e.home)) {
		add(WrongCwd, "cwd is %s, want %s", cast.Quote(first.Cwd), cast.Quote(s.Folder(e.home)))
	}
	if s.exact && s.Cwd == "" && first.Cwd != "" {
		add(WrongCwd, "cwd is %s, and the stream names no folder", cast.Quote(first.Cwd))
	}
	return faults
}

// cutByLimit reports that an answer owns up to all that it left out of a long output.
func (s *step) cutByLimit(a Answer) bool {
	const long = 1024
	return a.Omitted > 0 && s.Output != nil && len(*s.Output) > long && int64(len(a.Output))+a.Omitted >= int64(len(*s.Output))
}

// compareEnd judges an answer's exit code and status.
func (s *step) compareEnd(a Answer) (Kind, string) {
	switch {
	case s.anyExit || s.noCode && a.Exit == nil:
	case !s.Ends() && a.Exit != nil:
		return exitFault(a.Exit), fmt.Sprintf("exit is %d, and the command is %s", *a.Exit, s.Status)
	case !s.Ends():
		// A stream that stops does not say whether the shell died or is still at work.
		if a.Status == parser.Finished {
			return WrongStatus, fmt.Sprintf("status is %s, want %s", a.Status, s.Status)
		}
	case s.exact && s.Exit == nil && a.Exit != nil:
		return exitFault(a.Exit), fmt.Sprintf("exit is %d, and the shell gave no code for this command", *a.Exit)
	case s.Exit != nil && (a.Exit == nil || *a.Exit != *s.Exit):
		return exitFault(a.Exit), fmt.Sprintf("exit is %s, want %d", exitText(a.Exit), *s.Exit)
	case (s.Exit != nil || s.Status != "") && a.Status != parser.Finished:
		return WrongStatus, fmt.Sprintf("status is %s, want %s", cast.Quote(string(a.Status)), parser.Finished)
	}
	return "", ""
}

func (a Answer) succeeded() bool { return a.Exit != nil && *a.Exit == 0 }

// exitFault names the fault of reporting a wrong code.
func exitFault(reported *int) Kind {
	if reported != nil && *reported == 0 {
		return FalseSuccess
	}
	return WrongExit
}

func exitText(code *int) string {
	if code == nil {
		return "null"
	}
	return strconv.Itoa(*code)
}

func sameFolder(got, want string) bool { return path.Clean(got) == want }

func (s *step) lineCount() int { return strings.Count(s.Run, "\n") + 1 }

// sameCommand reports whether pieces, the text of one execution each, make up
// what was submitted. Lines between them may have been comments or rejected,
// but the last line of code must be in the last piece: the exit code is its.
// Editors indent, so space around a line does not count.
func sameCommand(submitted string, pieces []string) bool {
	rest := trimmedLines(submitted)
	for _, piece := range pieces {
		lines := trimmedLines(piece)
		at := 0
		for ; at+len(lines) <= len(rest) && !slices.Equal(rest[at:at+len(lines)], lines); at++ {
			continue
		}
		if at+len(lines) > len(rest) {
			return false
		}
		rest = rest[at+len(lines):]
	}
	return !slices.ContainsFunc(rest, func(line string) bool { return !strings.HasPrefix(line, "#") })
}

func trimmedLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
