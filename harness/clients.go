package harness

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/harness/client"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/harness/vscode"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/live"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/judge"
	"github.com/shellac-harness/shellac/scenarios/simulate"
)

// openClient readies the client that --client names, if any, and returns what
// ends it. A client that is lost for good calls stop.
func (r *runner) openClient(stop context.CancelCauseFunc) (release func() error, err error) {
	release = func() error { return nil }
	faults, err := simulate.Parse(r.Simulate)
	switch {
	case r.Client != replayer.LiveClient && (r.Delay != 0 || r.Counter):
		return release, errors.New("--delay and --counter go with --client live")
	case err != nil || r.Client == "" && len(faults) == 0:
		return release, err
	case r.Client == "":
		return release, errors.New("--simulate needs --client: the faults are put between a client and the shell")
	case r.On == "docker":
		return release, errors.New("--client does not work with --on docker: a client opens its terminal on this machine, so use --on host " +
			"(or run all of shellac in a container)")
	}
	r.stop, r.live = stop, &recorder.Live{Simulate: faults, Timeout: time.Duration(r.Timeout)}
	switch r.Client {
	case replayer.LiveClient:
		r.live.Client = live.Client{Options: live.Options{Delay: r.Delay, Counter: r.Counter}}
	case vscode.Name:
		r.live.Client, err = vscode.New()
		r.Jobs = min(r.Jobs, vscode.MostTerminals)
	default:
		r.live.Client, err = client.NewCommand(r.Client, stop)
	}
	if closer, ok := r.live.Client.(io.Closer); ok && err == nil {
		release = closer.Close
	}
	return release, err
}

// clientFlags are the flags that pick a run's client again.
func (o Options) clientFlags() []string {
	flags := []string{"--client", o.Client}
	if len(o.Simulate) > 0 {
		flags = append(flags, "--simulate", strings.Join(o.Simulate, ","))
	}
	if o.Delay > 0 {
		flags = append(flags, "--delay", o.Delay.String())
	}
	if o.Counter {
		flags = append(flags, "--counter")
	}
	return flags
}

// recordClient has the client take a job's steps, and judges it. If anything is
// wrong, the recorder takes them too: what is wrong only with the client at the
// keys is the client's doing.
func (r *runner) recordClient(ctx context.Context, job recorder.Job, recording *spool, result *report.Result) (recorder.Report, error) {
	if resident, ok := r.live.Client.(recorder.Resident); ok {
		if err := resident.Prepare(ctx); err != nil {
			r.stop(err)
			return recorder.Report{}, err
		}
	}
	seen, err := r.live.Record(ctx, job, recording)
	if err != nil {
		return seen, err
	}
	if err := judgeSpooled(recording, result); err != nil || len(result.Faults) == 0 {
		return seen, err
	}
	control, err := newSpool(r.scratch.Path)
	if err != nil {
		return seen, err
	}
	defer control.remove()
	var unaided report.Result
	seen, err = r.place.Record(ctx, job, control)
	control.end()
	if err = cmp.Or(err, examine(control, &unaided)); err != nil {
		return seen, err
	}
	if sound := soundSteps(result.Faults, unaided.Faults); len(sound) > 0 {
		if err := r.noteSound(recording, sound); err != nil {
			return seen, err
		}
		err = judgeSpooled(recording, result)
	}
	return seen, err
}

// soundSteps lists the steps whose marks are at fault with a client, and not without.
func soundSteps(aided, unaided []judge.Fault) (steps []int) {
	for _, f := range aided {
		again := func(g judge.Fault) bool { return g.Step == f.Step || f.Step == 0 && g.Kind == judge.NoMarks }
		if f.Blame == judge.Script && !slices.ContainsFunc(unaided, again) && !slices.Contains(steps, f.Step) {
			steps = append(steps, f.Step)
		}
	}
	return steps
}

// noteSound writes the steps into the recording, so that a replay blames alike.
func (r *runner) noteSound(recording *spool, steps []int) error {
	rec, err := cast.Open(recording.file.Name())
	if err != nil {
		return err
	}
	noted, err := newSpool(r.scratch.Path)
	if err != nil {
		return err
	}
	defer noted.remove()
	rec.Meta.Sound = steps
	if err := rec.Encode(noted); err != nil {
		return err
	}
	*recording, *noted = *noted, *recording
	return nil
}

func judgeSpooled(recording *spool, result *report.Result) error {
	rec, err := cast.Open(recording.file.Name())
	if err != nil {
		return err
	}
	return judgeClient(rec, result)
}

// judgeClient judges the answers that a recording holds.
func judgeClient(rec *cast.Recording, result *report.Result) error {
	j, err := replayer.ReplayClient(rec)
	result.Subject, result.Simulated, result.PeakMemory = rec.Meta.Client, rec.Meta.Simulated, j.PeakMemory
	if result.Faults, result.Answers = j.Faults, nil; len(j.Faults) > 0 {
		result.Answers = j.Answers
	}
	if err == nil && j.Stopped != "" {
		return stoppedEarly(j)
	}
	return err
}
