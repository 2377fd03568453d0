package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/terminal"
)

// StartError says that the integration did not start, and the likely cause.
type StartError struct{ Cause string }

func (e *StartError) Error() string { return "the integration did not start: " + e.Cause }

var errSlow = errors.New("too slow")

// stuckAfter is how long a program must have stalled before that is believed.
// A line editor that has asked the terminal a question stalls for a moment.
const stuckAfter = 300 * time.Millisecond

// awaitStart waits for a marked prompt. It gives up early where none can come.
func (p *pane) awaitStart(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, p.opts.StartTimeout, errSlow)
	defer cancel()
	var state terminal.State
	began := time.Now()
	err := p.Until(ctx, func() bool {
		state = p.Look(terminal.Reading)
		stuck := state >= terminal.Reading && min(p.quiet(), time.Since(began)) > stuckAfter && p.Stalled()
		return state == terminal.Gone || state == terminal.Idle && p.marked || stuck
	})
	if err != nil && !errors.Is(err, errSlow) || state == terminal.Idle && p.marked {
		return err
	}
	var cause string
	switch status, gone := p.Exited(); {
	case gone:
		cause = fmt.Sprintf("the shell exited with status %d before its first prompt; a start-up file may call exit or exec, or fail under set -e", status)
	case state >= terminal.Reading:
		cause = "the shell waits for keys, and has marked no prompt; a start-up file may ask a question, start another shell or replace the prompt hooks"
	default:
		cause = fmt.Sprintf("no prompt came within %v; a start-up file may be slow, hang, or start a multiplexer such as tmux", p.opts.StartTimeout.Round(100*time.Millisecond))
	}
	for _, row := range slices.Backward(p.Screen.Lines()) {
		if row = strings.TrimSpace(row); row != "" {
			return &StartError{cause + " (the screen ends in " + cast.Quote(row) + ")"}
		}
	}
	return &StartError{cause}
}
