package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/shellac-harness/shellac/containers"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/scenarios"
)

// docker is one container, which serves a whole run.
type docker struct {
	*containers.Container
	engine *containers.Engine
	// stop ends the run, as every later case would fail alike.
	stop context.CancelCauseFunc
}

func openDocker(ctx context.Context, o Options, packages containers.Packages, stop context.CancelCauseFunc) (place, error) {
	engine, err := connect(ctx, o)
	if err != nil {
		return nil, err
	}
	container, err := engine.Start(ctx, containers.Options{Packages: packages, Base: o.Base, Image: o.Image})
	if err != nil {
		_ = engine.Close()
		return nil, err
	}
	return docker{container, engine, stop}, nil
}

func connect(ctx context.Context, o Options) (*containers.Engine, error) {
	engine, err := containers.Connect(ctx)
	if err == nil {
		engine.Progress = func(line string) { fmt.Fprintln(o.Stderr, vt.Visible(line)) }
	}
	return engine, err
}

// placeFlags are the flags that pick the same container again.
func (o Options) placeFlags() []string {
	flags := []string{"--on", o.On}
	if o.Base != "" {
		flags = append(flags, "--base", o.Base)
	}
	if o.Image != "" {
		flags = append(flags, "--image", o.Image)
	}
	return flags
}

// packagesOf lists what an image needs to run a suite in some cells.
func packagesOf(cells []scenarios.Cell, suite []*scenarios.Scenario) containers.Packages {
	packages := containers.Packages{}
	for _, cell := range cells {
		packages.Add(recorder.Job{Cell: cell})
		for _, s := range suite {
			if len(s.Needs) > 0 && s.Fits(&cell.Shell) {
				packages.Add(recorder.Job{Plan: s.Plan(&cell.Shell, time.Second)})
			}
		}
	}
	return packages
}

func (d docker) Record(ctx context.Context, job recorder.Job, out io.Writer) (recorder.Report, error) {
	seen, err := d.Container.Record(ctx, job, out)
	if lost, ok := errors.AsType[*containers.LostError](err); ok {
		d.stop(lost)
	}
	return seen, err
}

func (d docker) Close() error { return cmp.Or(d.Container.Close(), d.engine.Close()) }
