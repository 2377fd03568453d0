// Package recorder types a scenario into a real shell on a PTY, and writes a
// recording of every byte in both directions. It reads no marks: it knows that
// a step is over by looking at the shell, and checks the step's truth on the
// disk and on the screen.
package recorder

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

// Job is one scenario in one cell. It is plain data.
type Job struct {
	Cell scenarios.Cell
	Plan scenarios.Plan
	// Ask lists steps whose truth is to be settled by asking the shell itself.
	// Asking types further commands, so such a recording is not for judging.
	Ask []int
	// Home, if set, is a copy of a person's home to start in, with the environment Env.
	Home string
	Env  []string
}

// Report is what the recorder saw that the recording does not hold.
type Report struct {
	// Doubts lists the steps whose truth the disk or the screen did not bear
	// out. Asking the shell, with no integration, tells whether it is false.
	Doubts []int
}

// Cause is the kind of an [Error].
type Cause string

// The causes.
const (
	// Missing means that the cell or the scenario cannot run here.
	Missing Cause = "missing"
	// Untrue means that a step's stated truth is false.
	Untrue Cause = "untrue"
	// Stuck means that a step ran out of time, or that the shell died at its start.
	Stuck Cause = "stuck"
)

// Error says why a job could not be done. It is plain data.
type Error struct {
	Cause Cause
	Text  string
	// Name is the shell, theme or integration that is missing, if it is one.
	Name string
	// Step and Line place the step at fault, if there is one.
	Step, Line int
	// OnScreen says that what is untrue is the output, as read off the screen.
	OnScreen bool
	// Screen holds the rows that the terminal showed.
	Screen []string
}

func (e *Error) Error() string { return e.Text }

// Record does a job on this machine and writes its recording to out. If a step
// gets stuck, the recording is complete up to there. No process or scratch
// folder outlives the call.
func Record(ctx context.Context, job Job, out io.Writer) (_ Report, err error) {
	start, err := prepare(job)
	if err != nil {
		return Report{}, err
	}
	defer func() { err = cmp.Or(err, start.Close()) }()

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	writer, err := cast.NewWriter(out, header(job, start))
	if err != nil {
		return Report{}, err
	}
	session, err := terminal.Start(start.Command, job.Plan.Size, writeOrFail(writer, fail))
	if err != nil {
		return Report{}, err
	}
	defer session.Close()

	t := &take{Job: job, session: session, home: start.Home}
	reason := ""
	if err = t.perform(ctx); err != nil {
		reason = err.Error()
	}
	session.Note(cast.Stop, reason)
	return t.report, cmp.Or(writer.Flush(), err)
}

func prepare(job Job) (*launch.Launch, error) {
	start, err := launch.Prepare(job.Cell, launch.Options{Plan: job.Plan, Home: job.Home, Env: job.Env, Copy: job.Home != ""})
	if missing, ok := errors.AsType[*launch.MissingError](err); ok {
		return nil, &Error{Cause: Missing, Name: missing.Name, Text: missing.Why}
	}
	return start, err
}

func header(job Job, start *launch.Launch) cast.Header {
	return cast.Header{Size: job.Plan.Size, Meta: &cast.Meta{
		Scenario: job.Plan.Name, Cell: job.Cell.Name, Versions: start.Versions,
		Nonce: start.Nonce, Home: start.Home, Truth: job.Plan.Truth(),
	}}
}

func writeOrFail(writer *cast.Writer, fail context.CancelCauseFunc) func(cast.Event) {
	hide := launch.HideHostname()
	return func(e cast.Event) {
		e.Data = hide(e.Data)
		if err := writer.Write(e); err != nil {
			fail(err)
		}
	}
}
