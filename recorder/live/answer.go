package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/parser"
)

// conclude makes one answer of whatever the parser said since text was
// submitted, and leaves the shell at a prompt.
func (p *pane) conclude(text string, stopped error) Answer {
	defer func() { p.submitted, p.answers = false, nil }()
	status, gone := p.Exited()
	if gone || errors.Is(stopped, errClosed) {
		p.parser.Exited()
		_ = p.parser.Close()
	} else {
		p.dirty = p.dirty || p.executing || stopped != nil
		p.parser.Idle()
	}
	answer := join(p.answers)
	switch {
	case stopped != nil && gone:
		return answer.because(parser.Unfinished, stopped.Error()+", and the shell had to be killed")
	case stopped != nil:
		// A program may catch Ctrl+C and exit 0, with its work undone.
		return answer.because(parser.Unfinished, stopped.Error())
	case gone:
		return answer.because(parser.Unknown, fmt.Sprintf("the shell has died: it exited with status %d", status))
	case len(p.answers) == 0:
		return p.withdraw()
	case answer.Status == parser.NotRun:
		// fish leaves a line that it rejects in the editor.
		p.dirty = true
		return answer.because(parser.NotRun, "the shell ran nothing: the line was empty, or was rejected")
	case answer.Exit == nil:
		// The last of several lines may be open, and the rest have run.
		p.dirty = true
		return answer.because(answer.Status, "the shell reported no exit code: the command may end in an open line, or have removed the integration")
	case len(p.answers) == 1 && answer.Trusted && mangled(answer.Command.Command, text):
		return answer.because(parser.Unknown, fmt.Sprintf("the shell ran %q instead", answer.Command.Command))
	}
	if p.late != nil {
		late, omitted := p.late.Text()
		answer.Output, answer.Omitted = answer.Output+late, answer.Omitted+omitted
		p.stream.settle(late)
	}
	return answer
}

// withdraw cancels a line that the shell is still reading.
func (p *pane) withdraw() Answer {
	ctx, cancel := context.WithTimeout(context.Background(), 5*grace)
	defer cancel()
	p.dirty = p.CancelLine(ctx) != nil
	p.parser.Idle()
	if answer := join(p.answers); answer.Status != parser.NotRun {
		return answer.because(parser.Unknown, "the shell marked no end, so part of the command may have run")
	}
	return notRun("the shell ran nothing: the line was empty, or incomplete, as with an open quote")
}

// join makes one answer of those for a command's lines: the outputs, and the
// end of the last that ran.
func join(lines []parser.Command) Answer {
	ran := slices.DeleteFunc(slices.Clone(lines), func(c parser.Command) bool { return c.Status == parser.NotRun })
	if len(ran) == 0 {
		answer := notRun("")
		for _, c := range lines {
			answer.Output += c.Output
		}
		return answer
	}
	answer := Answer{Command: ran[0]}
	for _, c := range ran[1:] {
		answer.Output += c.Output
		answer.Omitted += c.Omitted
		answer.Duration += c.Duration
		answer.Status, answer.Exit, answer.End = c.Status, c.Exit, c.End
	}
	// A line that was refused is a failure of the whole, though it has no code.
	if last := lines[len(lines)-1]; last.Status == parser.NotRun && last.Output != "" {
		answer.Output += last.Output
		answer.Status, answer.Exit = parser.Unknown, nil
	}
	return answer
}

// mangled reports whether text was lost on its way to the shell, or was added
// to what was on the line. An abbreviation that expands is neither.
func mangled(ran, asked string) bool {
	ran, asked = strings.Join(strings.Fields(ran), ""), strings.Join(strings.Fields(asked), "")
	return ran != asked && (strings.Contains(asked, ran) || strings.HasSuffix(ran, asked))
}
