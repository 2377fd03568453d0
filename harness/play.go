package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/shellac-harness/shellac/golden"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/replayer/play"
	"github.com/shellac-harness/shellac/scenarios/simulate"
)

// PlayOptions say how [Play] plays.
type PlayOptions struct {
	play.Options
	Faults []string
	// Log, if set, is a file that gets the messages in place of Stderr.
	Log    string
	Stderr io.Writer
}

// Play stands in for the shell, on this process's terminal if it has one. Its
// error is [ErrFault] if the input departs from the recording.
func Play(ctx context.Context, file string, o PlayOptions) (err error) {
	if o.Simulate, err = simulate.Parse(o.Faults); err != nil {
		return err
	} else if !(o.Speed >= 0) {
		return fmt.Errorf("--speed %v: give a factor, or 0 for no pauses", o.Speed)
	}
	rec, err := golden.Named(file).Open()
	if err != nil {
		return err
	}
	if o.Log != "" {
		log, err := os.OpenFile(o.Log, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		defer log.Close()
		o.Stderr = log
	}
	if len(o.Simulate) > 0 {
		fmt.Fprintln(o.Stderr, "shellac: simulated:", strings.Join(o.Simulate.Names(), ", "))
	}
	o.Nonce = cmp.Or(o.Nonce, os.Getenv("VSCODE_NONCE"), os.Getenv("SHELLAC_NONCE"))
	own := terminal.TakeOwn()
	err = UntilStopped(ctx, func() error { return play.Play(ctx, rec, o.Options) })
	own.Restore()
	if departure, ok := errors.AsType[*play.Departure](err); ok {
		fmt.Fprintln(o.Stderr, "\nshellac:", departure)
		return ErrFault
	}
	return err
}
