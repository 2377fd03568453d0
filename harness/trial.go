package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// try records one case, and judges it.
func (r *runner) try(ctx context.Context, t trial) report.Result {
	result := report.Result{Scenario: t.scenario.Name, Cell: t.cell.Name, Repeat: t.repeat, Again: r.again(t), File: t.scenario.File}
	if err := r.ready[t.cell.Name](); err != nil {
		return t.explain(result, err)
	}
	spool, err := newSpool(r.scratch.Path)
	if err != nil {
		return failed(result, err)
	}
	defer spool.remove()

	job := r.job(t)
	seen, err := r.recordAndJudge(ctx, job, spool, &result)
	if err == nil {
		err = r.confirm(ctx, job, doubted(seen, result.Faults))
	}
	if err != nil {
		result.Faults = nil
		result = t.explain(result, err)
	}
	if len(result.Faults) > 0 && result.Faults[0].Step > 0 {
		result.Line = job.Plan.Actions[result.Faults[0].Step-1].Line
	}
	// After an error of any other kind the recording may be damaged.
	_, recorded := errors.AsType[*recorder.Error](err)
	if ctx.Err() != nil || result.Verdict == report.Skip || err != nil && !recorded {
		return result
	}
	if err := r.keep(spool, t, &result); err != nil {
		return failed(result, errors.New(strings.TrimSpace(err.Error()+"\n"+result.Reason)))
	}
	return result
}

func (r *runner) recordAndJudge(ctx context.Context, job recorder.Job, spool *spool, result *report.Result) (recorder.Report, error) {
	if r.live != nil {
		return r.recordClient(ctx, job, spool, result)
	}
	// With no subject to judge, the marks are judged as they are recorded.
	var marks errgroup.Group
	if r.parser == nil {
		marks.Go(func() error { return examine(spool, result) })
	}
	seen, err := r.place.Record(ctx, job, spool)
	spool.end()
	if err = cmp.Or(err, marks.Wait()); err != nil || r.parser == nil {
		return seen, err
	}
	return seen, r.judge(ctx, spool.file.Name(), result)
}

func examine(spool *spool, result *report.Result) error {
	rec, err := spool.follow()
	if err != nil {
		return err
	}
	evidence, err := judge.Examine(rec)
	if err == nil {
		result.Faults = evidence.Faults
	}
	return err
}

func (r *runner) judge(ctx context.Context, file string, result *report.Result) error {
	rec, err := cast.Open(file)
	if err != nil {
		return err
	}
	j, err := replayer.Replay(ctx, rec, r.parser)
	if result.Subject, result.Faults = r.parser.Name(), j.Faults; len(j.Faults) > 0 {
		result.Answers = j.Answers
	}
	return err
}

// doubted lists the steps whose truth may be false: those that the screen, the
// disk or the marks contradict.
func doubted(seen recorder.Report, faults []judge.Fault) []int {
	steps := slices.Clone(seen.Doubts)
	for _, f := range faults {
		if f.Blame == judge.Script {
			steps = append(steps, f.Step)
		}
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// explain turns the error of a case into its verdict.
func (t trial) explain(result report.Result, err error) report.Result {
	result = failed(result, err)
	cause, ok := errors.AsType[*recorder.Error](err)
	switch {
	case !ok:
	case cause.Cause == recorder.Missing:
		result.Verdict, result.Again = report.Skip, ""
	case cause.Step > 0 && t.scenario.File != "":
		result.Reason, result.Screen = fmt.Sprintf("%s:%d: step %d: %v", t.scenario.File, cause.Line, cause.Step, err), cause.Screen
	case cause.Step > 0:
		result.Reason, result.Screen = fmt.Sprintf("step %d: %v", cause.Step, err), cause.Screen
	default:
		result.Screen = cause.Screen
	}
	return result
}

// keep saves the recording if it is wanted: each for `record`, a failure's for `run`.
func (r *runner) keep(spool *spool, t trial, result *report.Result) error {
	name := []string{t.scenario.Name, t.cell.Name.Shell, t.cell.Name.Integration, t.cell.Name.Theme}
	if t.repeat > 0 {
		name = append(name, strconv.Itoa(t.repeat))
	}
	file := filepath.Join(r.Out, strings.Join(name, ".")) + ".cast"
	// What could not be finished or verified must not replace a good recording.
	stopped := strings.TrimSuffix(file, ".cast") + ".stopped.cast"
	if result.Verdict == report.Error {
		file = stopped
	} else {
		_ = os.Remove(stopped)
	}
	if r.parser != nil && result.Verdict == "" && len(result.Faults) == 0 {
		return nil
	}
	err := spool.saveAs(file)
	if err != nil {
		return err
	}
	result.Recording = file
	result.Source, err = cast.Open(file)
	return err
}

// again is the command that repeats a case.
func (r *runner) again(t trial) string {
	args := []string{"run", cmp.Or(t.scenario.File, t.scenario.Name)}
	var flags []string
	if r.On != "host" {
		flags = r.placeFlags()
	}
	return commandLine(args, cellFlags(*t.cell), flags, r.subjectFlags())
}
