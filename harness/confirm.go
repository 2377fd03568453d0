package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/scenarios"
)

// confirm runs a job again with no integration, and asks the shell itself about
// the doubted steps. It returns the error of one whose stated truth is false.
func (r *runner) confirm(ctx context.Context, job recorder.Job, steps []int) error {
	steps = slices.DeleteFunc(steps, func(step int) bool { return job.Plan.Actions[step-1].Truth == nil })
	job.Cell = job.Cell.Unmarked()
	for len(steps) > 0 {
		err := r.ask(ctx, job, steps)
		untrue, ok := errors.AsType[*recorder.Error](err)
		if !ok || untrue.Cause != recorder.Untrue || !slices.Contains(steps, untrue.Step) {
			return err
		}
		// Asking about an earlier step changes the history, which this one may read.
		if untrue.Step != steps[0] {
			err = r.ask(ctx, job, []int{untrue.Step})
		}
		// A theme that redraws the line can hide where the output starts.
		if err != nil && job.Cell.Name.Theme != scenarios.Plain && untrue.OnScreen {
			plain := job
			if plain.Cell = job.Cell.Unthemed(); r.ask(ctx, plain, []int{untrue.Step}) == nil {
				err = nil
			}
		}
		if err != nil {
			return err
		}
		steps = steps[slices.Index(steps, untrue.Step)+1:]
	}
	return nil
}

// ask takes a job's steps as far as the end of the last command that is asked about.
func (r *runner) ask(ctx context.Context, job recorder.Job, steps []int) error {
	job.Ask = steps
	last := steps[len(steps)-1]
	if next := slices.IndexFunc(job.Plan.Actions[last:], func(a scenarios.Action) bool { return a.Truth != nil }); next >= 0 {
		job.Plan.Actions = job.Plan.Actions[:last+next]
	}
	_, err := r.place.Record(ctx, job, io.Discard)
	return err
}

// checkThemes proves that each of a cell's themes loads, since one that is
// missing or broken fails silently.
func (r *runner) checkThemes(ctx context.Context, cell scenarios.Cell) error {
	job := recorder.Job{Cell: cell, Plan: (&scenarios.Scenario{}).Plan(&cell.Shell, 0)}
	var themes []string
	for _, theme := range cell.Themes {
		if theme.Loaded != "" {
			themes = append(themes, theme.Name)
			job.Ask = append(job.Ask, len(themes))
			job.Plan.Actions = append(job.Plan.Actions, scenarios.Action{
				Step: len(themes), Verb: scenarios.Run, Text: theme.Loaded, Send: scenarios.SendLines, Timeout: job.Plan.Timeout,
				Truth: &cast.Truth{Step: len(themes), Run: theme.Loaded, Expect: cast.Expect{Exit: new(0)}},
			})
		}
	}
	if len(themes) == 0 {
		return nil
	}
	_, err := r.place.Record(ctx, job, io.Discard)
	if cause, ok := errors.AsType[*recorder.Error](err); ok && cause.Step > 0 {
		return &recorder.Error{Cause: cause.Cause, Screen: cause.Screen, Text: fmt.Sprintf(
			"the theme %s did not load: `%s` failed", themes[cause.Step-1], job.Plan.Actions[cause.Step-1].Text)}
	}
	return err
}
