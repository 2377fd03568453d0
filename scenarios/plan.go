package scenarios

import (
	"cmp"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
)

// DefaultTimeout is the time that a step may take unless it is given another.
const DefaultTimeout = 20 * time.Second

// Plan is a scenario as one shell gets it, with every choice and default made.
type Plan struct {
	Name  string
	Needs []string
	RC    string
	Env   map[string]string
	Login bool
	Files map[string]string
	Size  cast.Size
	// Timeout is the time that the shell may take to start.
	Timeout time.Duration
	Actions []Action
}

// Verb is what an action does. Each is named after its key in a step.
type Verb string

// The verbs.
const (
	Run    Verb = "run"
	Type   Verb = "type"
	Key    Verb = "key"
	Feed   Verb = "feed"
	Wait   Verb = "wait"
	Resize Verb = "resize"
)

// Action is one step of a plan.
type Action struct {
	// Step counts from 1, and Line is the step's line in the scenario's file.
	Step, Line int
	Verb       Verb
	// Text is the command, the text to type, feed or wait for, or the key's bytes.
	Text    string
	Size    cast.Size
	Send    Delivery
	Piece   int
	Early   bool
	Timeout time.Duration
	// Truth is set on an action that submits a command.
	Truth *cast.Truth
}

// Plan returns the scenario for a shell that it fits. A step with no timeout
// of its own, or of the scenario's, gets the one given.
func (s *Scenario) Plan(shell *Shell, timeout time.Duration) Plan {
	plan := Plan{
		Name: s.Name, Needs: s.Needs, Env: s.Env, Login: s.Login, Files: s.Files,
		Size: cmp.Or(cast.Size(s.Size), cast.DefaultSize),
		// A short limit on the steps is no limit on a slow machine's start-up.
		Timeout: max(time.Duration(s.Timeout), DefaultTimeout, timeout),
	}
	plan.RC, _ = s.RC.For(shell)
	typed := "" // what `type` steps have left on the line
	for i, step := range s.Steps {
		action := step.action(shell)
		action.Step = i + 1
		action.Timeout = cmp.Or(time.Duration(step.Timeout), time.Duration(s.Timeout), timeout, DefaultTimeout)
		expect, stated := step.Expect.For(shell)
		switch {
		case action.Verb == Run:
			action.Truth, typed = expect.truth(action.Step, action.Text), ""
		case step.Key == "enter" && (stated || typed != ""):
			action.Truth, typed = expect.truth(action.Step, cmp.Or(expect.Command, typed)), ""
		case action.Verb == Type:
			typed += action.Text
		case step.Key == "ctrl-c" || step.Key == "ctrl-u":
			typed = ""
		}
		plan.Actions = append(plan.Actions, action)
	}
	return plan
}

// Truth lists the truth of each command that the plan submits.
func (p Plan) Truth() []cast.Truth {
	var truth []cast.Truth
	for _, action := range p.Actions {
		if action.Truth != nil {
			truth = append(truth, *action.Truth)
		}
	}
	return truth
}

func (s Step) action(shell *Shell) Action {
	const agentsPiece = 50 // the size of VS Code's writes
	action := Action{Line: s.line, Send: cmp.Or(s.Send, SendLines), Piece: cmp.Or(s.Piece, agentsPiece), Early: s.Early}
	switch {
	case s.Type != "":
		action.Verb, action.Text = Type, s.Type
	case s.Key != "":
		action.Verb = Key
		action.Text, _ = keyBytes(s.Key)
	case s.Feed != nil:
		action.Verb, action.Text = Feed, strings.TrimSuffix(*s.Feed, "\n")
	case s.Wait != "":
		action.Verb, action.Text = Wait, s.Wait
	case s.Resize != Size{}:
		action.Verb, action.Size = Resize, cast.Size(s.Resize)
	default:
		// A YAML block ends in a newline, which is the Enter that submits it.
		text, _ := s.Run.For(shell)
		action.Verb, action.Text = Run, strings.TrimRight(text, "\n")
	}
	return action
}

func (e Expect) truth(step int, run string) *cast.Truth {
	if strings.TrimSpace(run) == "" && e.Ran == nil {
		e.Ran = new(false)
	}
	return &cast.Truth{Step: step, Run: run, Expect: cast.Expect{
		Output: e.Output, Contains: e.Contains, Matches: e.Matches, Exit: e.Exit, Ran: e.Ran,
		Status: e.Status, Cwd: e.Cwd, Creates: e.Creates, Absent: e.Absent,
	}}
}
