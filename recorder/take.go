package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

const ctrlC = "\x03"

// take is one pass through a plan's steps.
type take struct {
	Job
	session *terminal.Session
	home    string
	report  Report
	// caller is nil unless a client is at the keys.
	caller *caller

	// state is what the last wait found.
	state terminal.State
	// open holds the commands that have been submitted and are not yet over.
	// Only those sent before the first prompt overlap.
	open []*command
	// dirty says that the line may hold text.
	dirty bool
	// abandoned says that a command was left running, and gets what is typed.
	abandoned bool
}

func (t *take) perform(ctx context.Context) error {
	if t.caller != nil {
		if err := t.caller.awaitReady(ctx); err != nil {
			return err
		}
	}
	actions := t.Plan.Actions
	if len(actions) == 0 || !actions[0].Early {
		if err := t.within(ctx, scenarios.Action{Timeout: t.Plan.Timeout}, t.start); err != nil {
			return err
		}
	}
	for i, action := range actions {
		if t.state == terminal.Gone {
			if len(t.report.Doubts) > 0 {
				return nil // The death is already on record.
			}
			return t.fail(Untrue, action, "the shell has exited, so this step cannot be taken")
		}
		var next scenarios.Action
		if i+1 < len(actions) {
			next = actions[i+1]
		}
		err := t.within(ctx, action, func(ctx context.Context) error {
			if err := t.act(ctx, action); err != nil {
				return err
			}
			return t.settle(ctx, action, next)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

var errTimeout = errors.New("timeout")

// within holds a step to its time limit.
func (t *take) within(ctx context.Context, action scenarios.Action, step func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, action.Timeout, errTimeout)
	defer cancel()
	err := step(ctx)
	switch {
	case !errors.Is(err, errTimeout):
		return err
	case action.Step == 0:
		return t.fail(Stuck, action, "timed out after %v: the shell never came to a prompt", action.Timeout)
	case action.Verb == scenarios.Wait:
		return t.fail(Stuck, action, "timed out after %v: %q never appeared", action.Timeout, action.Text)
	}
	return t.fail(Stuck, action, "timed out after %v: the shell did not come back to its prompt "+
		"(give a longer `timeout`, `feed` the program, or expect `status: unfinished`)", action.Timeout)
}

func (t *take) fail(cause Cause, action scenarios.Action, format string, args ...any) *Error {
	return &Error{Cause: cause, Step: action.Step, Line: action.Line, Text: fmt.Sprintf(format, args...), Screen: t.screen()}
}

func (t *take) screen() []string {
	rows := t.session.Screen.Lines()
	for len(rows) > 0 && rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	return rows
}

func (t *take) start(ctx context.Context) error {
	if err := t.await(ctx, terminal.Idle); err != nil {
		return err
	}
	if status, gone := t.session.Exited(); gone {
		return t.fail(Stuck, scenarios.Action{}, "the shell exited with status %d before its first prompt", status)
	}
	return nil
}

func (t *take) act(ctx context.Context, action scenarios.Action) error {
	if action.Verb == scenarios.Run {
		if err := t.clearLine(ctx); err != nil {
			return err
		}
	}
	var c *command
	if action.Truth != nil {
		c = &command{Action: action, asked: slices.Contains(t.Ask, action.Step), tangled: action.Early}
		if err := t.askBefore(ctx, c); err != nil {
			return err
		}
		t.open = append(t.open, c)
	} else if len(t.open) > 0 {
		t.current().tangled = true
	}
	t.session.Note(cast.Step, strconv.Itoa(action.Step))
	if t.caller != nil {
		t.caller.step = action.Step
	}

	switch action.Verb {
	case scenarios.Run:
		return t.submit(ctx, c)
	case scenarios.Type:
		t.dirty = true
		return t.deliver(ctx, action, action.Text)
	case scenarios.Feed:
		return t.deliver(ctx, action, action.Text+"\n")
	case scenarios.Resize:
		if t.caller != nil {
			return t.caller.resize(ctx, action)
		}
		return t.session.Resize(action.Size)
	case scenarios.Wait:
		return t.session.Until(ctx, func() bool { return t.shows(action.Text) })
	case scenarios.Key:
		if c != nil {
			c.watch(t.session.Screen, c.Truth.Run)
		}
		if action.Text == ctrlC && len(t.open) == 0 && t.clearable() {
			return t.clearLine(ctx)
		}
		t.dirty = len(t.open) == 0 && action.Text != ctrlC && action.Text != "\r"
		return t.press(ctx, action.Text)
	}
	return nil
}

// shows looks for text in what the open command has shown or, with none open, on the screen.
func (t *take) shows(text string) bool {
	if len(t.open) == 0 {
		return strings.Contains(strings.Join(t.session.Screen.Lines(), "\n"), text)
	}
	return t.current().printed(text)
}

func (t *take) current() *command { return t.open[len(t.open)-1] }

// clearable reports whether the line holds text that is the recorder's to cancel.
func (t *take) clearable() bool { return t.dirty && !t.abandoned && t.caller == nil }

func (t *take) clearLine(ctx context.Context) error {
	if !t.clearable() {
		return nil
	}
	t.dirty = false
	return t.session.CancelLine(ctx)
}

// settle waits until the next step can be taken, and closes the open commands
// unless that step is meant for the running one.
func (t *take) settle(ctx context.Context, action, next scenarios.Action) (err error) {
	if next.Early {
		return nil
	}
	if len(t.open) == 0 {
		return t.awaitTaken(ctx)
	}
	truth := t.current().Truth
	switch {
	case next.Truth != nil || next.Verb == scenarios.Type || next.Verb == "" || !truth.Runs():
		return t.finish(ctx)
	case next.Verb == scenarios.Wait:
		return nil
	case next.Verb == scenarios.Feed:
		return t.await(ctx, terminal.Reading)
	case action.Verb == scenarios.Wait:
		err = t.awaitUnderWay(ctx, patience/10)
	case isSignal(next.Text) && (truth.Exit == nil || *truth.Exit != 0):
		err = t.awaitUnderWay(ctx, patience)
	default:
		err = t.await(ctx, terminal.Reading)
	}
	if err != nil || t.state < terminal.Idle || action.Verb == scenarios.Wait {
		return err
	}
	return t.finish(ctx)
}

func isSignal(keys string) bool { return keys == ctrlC || keys == "\x1a" || keys == "\x1c" }

// finish waits for the open commands to end as they are stated to, and checks them.
func (t *take) finish(ctx context.Context) (err error) {
	var hang error
	if t.caller != nil {
		if hang, err = t.caller.awaitAnswers(ctx, t.abandoned); err != nil {
			return err
		}
	}
	truth := t.current().Truth
	if truth.Status == "unfinished" || t.abandoned {
		err = t.awaitUnderWay(ctx, patience)
		t.abandoned = t.state < terminal.Idle
	} else {
		err = t.await(ctx, terminal.Idle)
	}
	// A rejected line may stay in the editor, or wait there for its closing quote.
	t.dirty = strings.TrimSpace(truth.Run) != "" && (!truth.Runs() || !truth.StatesARun() && t.current().inEditor())
	for _, c := range t.open {
		if err == nil {
			err = t.check(ctx, c)
		}
		if err == nil {
			t.session.Note(cast.StepEnd, strconv.Itoa(c.Step))
		}
	}
	t.open = nil
	return cmp.Or(err, hang)
}

func (t *take) await(ctx context.Context, least terminal.State) (err error) {
	if t.caller != nil {
		t.state, err = t.caller.await(ctx, least)
	} else {
		t.state, err = t.session.Await(ctx, least)
	}
	return err
}

// awaitTaken waits until whoever has the terminal has dealt with the keys.
func (t *take) awaitTaken(ctx context.Context) error {
	if !t.abandoned {
		return t.await(ctx, terminal.Reading)
	}
	err := t.awaitUnderWay(ctx, patience)
	t.abandoned = t.state < terminal.Idle
	return err
}

// patience is how long a command must be at work to count as under way, when
// nothing else shows it: a busy loop never blocks.
const patience = 2 * time.Second

// awaitUnderWay waits until the command is over, is blocked, or has been at work for limit.
func (t *take) awaitUnderWay(ctx context.Context, limit time.Duration) error {
	patient, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := t.await(patient, terminal.Sleeping); err == nil || patient.Err() == nil {
		return err
	}
	t.state = terminal.Busy
	return context.Cause(ctx)
}
