package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/scratch"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/judge"
	"github.com/shellac-harness/shellac/scenarios"
)

// FailuresFolder is where [Run] keeps the recordings of failures by default.
const FailuresFolder = ".shellac/failures"

// Run records the matrix and judges it. It keeps the recordings of failures.
func Run(ctx context.Context, o Options) error {
	p, release, err := openParser(o)
	if err != nil {
		return err
	}
	defer release()
	r := &runner{Options: o, parser: p}
	r.Out = cmp.Or(o.Out, FailuresFolder)
	return r.run(ctx, []judge.Blame{judge.Script, judge.Parser, judge.Client})
}

// Record records the matrix into o.Out. It checks each step's truth, and lists
// the script's faults without failing on them.
func Record(ctx context.Context, o Options) error {
	return (&runner{Options: o}).run(ctx, nil)
}

// runner holds what the cases of one run share.
type runner struct {
	Options
	// parser is nil where the recordings are wanted, and not verdicts on a subject.
	parser replayer.Parser
	// live is nil unless a client types the steps, and is the subject.
	live *recorder.Live
	// stop ends the run.
	stop    context.CancelCauseFunc
	place   place
	scratch *scratch.Folder
	// ready says, once for each cell, why it cannot be recorded.
	ready map[cast.Cell]func() error
}

// trial is one case: a scenario in a cell, once.
type trial struct {
	scenario *scenarios.Scenario
	cell     *scenarios.Cell
	repeat   int
}

// maxCases is far above any matrix that could finish, and keeps a slip in
// --repeat from using up memory.
const maxCases = 1_000_000

func (r *runner) run(ctx context.Context, blames []judge.Blame) (err error) {
	catalog, err := r.Catalog()
	if err != nil {
		return err
	}
	m, err := planMatrix(catalog, r.Settings)
	if err != nil {
		return err
	}
	suite, err := catalog.Scenarios(r.Scenarios...)
	if err != nil {
		return err
	}
	trials, err := r.planTrials(m, suite)
	if err != nil {
		return err
	}
	if r.Jobs, err = r.workers(); err != nil {
		return err
	}
	// Only a run that saves every recording is sure to need the folder.
	if r.parser == nil {
		if err := atomicfile.CheckFolder(r.Out); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	release, err := r.openClient(stop)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, release()) }()
	if r.place, err = openPlace(ctx, r.Options, m.cells, suite, stop); err != nil {
		return err
	}
	defer func() { err = cmp.Or(r.place.Close(), err) }()
	if err := r.checkCells(ctx, m); err != nil {
		return err
	}
	if r.scratch, err = scratch.New(); err != nil {
		return err
	}
	defer func() { err = cmp.Or(r.scratch.Remove(), err) }()
	return gate{Options: r.Options, blames: blames, do: func(ctx context.Context, i int) report.Result {
		return r.try(ctx, trials[i])
	}, name: func(i int) string { return trials[i].scenario.Name + "/" + trials[i].cell.Name.String() }}.run(ctx, len(trials))
}

func (r *runner) planTrials(m matrix, suite []*scenarios.Scenario) (trials []trial, _ error) {
	if r.Repeat < 0 || r.Repeat > maxCases || len(m.cells)*len(suite)*r.Repeat > maxCases {
		return nil, fmt.Errorf("--repeat %d: a run has from 1 to %d cases", r.Repeat, maxCases)
	}
	for i := range m.cells {
		for _, s := range suite {
			if !s.Fits(&m.cells[i].Shell) {
				continue
			}
			if r.Repeat <= 1 {
				trials = append(trials, trial{s, &m.cells[i], 0})
				continue
			}
			for n := range r.Repeat {
				trials = append(trials, trial{s, &m.cells[i], n + 1})
			}
		}
	}
	if len(trials) == 0 {
		return nil, errors.New("nothing to judge: none of these scenarios is for these shells")
	}
	return shard(trials, r.Shard)
}

// checkCells fails at once if something that the user named is missing.
func (r *runner) checkCells(ctx context.Context, m matrix) error {
	r.ready = map[cast.Cell]func() error{}
	for _, cell := range m.cells {
		err := r.place.Check(ctx, cell)
		if missing, ok := errors.AsType[*launch.MissingError](err); err != nil && (!ok || m.named[missing.Name]) {
			return err
		}
		r.ready[cell.Name] = sync.OnceValue(func() error {
			if err != nil {
				return &recorder.Error{Cause: recorder.Missing, Text: err.Error()}
			}
			return r.checkThemes(ctx, cell)
		})
	}
	return nil
}

func (r *runner) job(t trial) recorder.Job {
	return recorder.Job{Cell: *t.cell, Plan: t.scenario.Plan(&t.cell.Shell, time.Duration(r.Timeout))}
}
