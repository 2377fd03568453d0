package judge

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
)

// Leak means that a client's memory grew with the output.
const Leak Kind = "leak"

// heard is what a recording says of its client.
type heard struct {
	// exchanges holds the steps that the client was asked to run, by number.
	exchanges map[int]*exchange
	broke     *Fault
	// unmarked says that it broke down on a shell that had marked no prompt.
	unmarked          bool
	grew, outputBytes int64
}

// exchange is what came of one request to run a command.
type exchange struct {
	offset  int64
	answers []Answer
	// unsent says that the client typed nothing, and withheld names the simulated
	// fault that kept what it typed from running.
	unsent   bool
	withheld string
}

func (x *examiner) reply(e cast.Event) error {
	r, err := e.Reply()
	answer := Answer{NoCommand: r.NoCommand}
	if err == nil && r.Answer != nil {
		err = json.Unmarshal(r.Answer, &answer.Command)
	}
	if err != nil {
		return fmt.Errorf("a client's answer in the recording is damaged: %w", err)
	}
	offset := x.screen.Offset()
	if r.PeakMemory > 0 {
		x.PeakMemory, x.heard.grew, x.heard.outputBytes = r.PeakMemory, r.PeakMemory-r.StartMemory, offset
	}
	if r.Broke != "" {
		x.heard.broke = &Fault{Step: r.Step, Kind: Kind(r.Broke), Blame: Client, Offset: offset, Detail: r.Detail}
		x.heard.unmarked = offset > 0 && !x.prompted && !x.sound(0)
		if x.span != nil {
			x.span.close()
			x.span = nil // The step was cut off, so its marks prove nothing.
		}
	}
	if _, submits := x.truth[r.Step]; !submits || r.Broke != "" {
		return nil
	}
	if x.heard.exchanges == nil {
		x.heard.exchanges = map[int]*exchange{}
	}
	if x.heard.exchanges[r.Step] == nil {
		x.heard.exchanges[r.Step] = &exchange{offset: offset}
	}
	switch ex := x.heard.exchanges[r.Step]; {
	case r.Answer != nil:
		ex.answers = append(ex.answers, answer)
	case r.Unsent:
		ex.unsent = true
	default:
		ex.withheld = r.Withheld
	}
	return nil
}

// sound reports whether a step's marks held when the recorder typed it.
func (x *examiner) sound(step int) bool { return slices.Contains(x.meta.Sound, step) }

// excused reports whether a step's marks tell of the client, and not of the script.
func (x *examiner) excused(step int) bool {
	return x.sound(step) || x.heard.undelivered(step)
}

// undelivered reports whether a step's command never came to run.
func (h *heard) undelivered(step int) bool {
	ex := h.exchanges[step]
	return ex != nil && (ex.unsent || ex.withheld != "")
}

// JudgeClient holds each answer of the recording's client against its own step.
// It returns the answers too.
func (e *Evidence) JudgeClient(knowsNonce bool) (answers []Answer, faults []Fault) {
	subject := Subject{Blame: Client, KnowsNonce: knowsNonce}
	steps := map[int]*step{}
	for _, s := range e.steps {
		steps[s.Step] = s
	}
	for _, truth := range e.truths {
		ex := e.heard.exchanges[truth.Step]
		if ex == nil {
			continue
		}
		answers = append(answers, ex.answers...)
		s := steps[truth.Step]
		if s == nil {
			s = &step{Truth: truth, offset: ex.offset}
		}
		faults = append(faults, e.judgeExchange(s, ex, subject)...)
	}
	if broke := e.heard.broke; broke != nil {
		switch s := steps[broke.Step]; {
		case broke.Step == 0 && e.heard.unmarked:
			faults = append(faults, Fault{Kind: NoMarks, Blame: Script, Detail: "the shell marked no prompt, and the client gave up: " + broke.Detail})
		case broke.Kind != Hang || s == nil || !s.optional || e.heard.undelivered(s.Step):
			faults = append(faults, *broke)
		}
	}
	// Below this, an editor's ordinary growth could pass for a leak.
	const enough = 512 << 20
	if h := e.heard; h.outputBytes >= enough && h.grew > h.outputBytes/2 {
		faults = append(faults, Fault{Kind: Leak, Blame: Client, Offset: h.outputBytes,
			Detail: fmt.Sprintf("its memory grew by %d MiB over %d MiB of output", h.grew>>20, h.outputBytes>>20)})
	}
	return answers, faults
}

func (e *Evidence) judgeExchange(s *step, ex *exchange, subject Subject) []Fault {
	fault := func(kind Kind, format string, args ...any) []Fault {
		return []Fault{{Step: s.Step, Kind: kind, Blame: subject.Blame, Offset: s.offset, Detail: fmt.Sprintf(format, args...)}}
	}
	answers := slices.DeleteFunc(slices.Clone(ex.answers), func(a Answer) bool { return a.Status == parser.NotRun && !a.succeeded() })
	succeeded := slices.ContainsFunc(answers, Answer.succeeded)
	switch {
	case ex.withheld != "" && succeeded:
		return fault(FalseSuccess, "exit 0 is reported for %s, which the simulated fault %s kept from running", cast.Quote(s.Run), ex.withheld)
	case ex.unsent && succeeded:
		return fault(FalseSuccess, "exit 0 is reported for %s, which was never typed", cast.Quote(s.Run))
	case ex.unsent && s.Runs() && len(ex.answers) > 0:
		return fault(LostCommand, "%s was never typed", cast.Quote(s.Run))
	case ex.withheld != "" || ex.unsent:
		return nil
	}
	own := min(len(answers), s.lineCount())
	faults := e.compare(s, answers[:own], subject)
	for _, a := range answers[own:] {
		if a.claims() && !s.noisy {
			faults = append(faults, fault(PhantomCommand, "a further answer: %s", a.summary())...)
		}
	}
	return faults
}
