package harness

import (
	"context"
	"fmt"
	"io"

	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/scenarios"
)

// place is where shells run. Its methods are called from several goroutines.
type place interface {
	// Check says what a cell lacks there, as a [*launch.MissingError].
	Check(context.Context, scenarios.Cell) error
	// Record is [recorder.Record], there.
	Record(ctx context.Context, job recorder.Job, out io.Writer) (recorder.Report, error)
	Close() error
}

// openPlace readies the place that --on names for the cells and scenarios of a run.
// A place that is lost midway calls stop.
func openPlace(ctx context.Context, o Options, cells []scenarios.Cell, suite []*scenarios.Scenario, stop context.CancelCauseFunc) (place, error) {
	switch o.On {
	case "host":
		return host{}, nil
	case "docker":
		return openDocker(ctx, o, packagesOf(cells, suite), stop)
	}
	return nil, fmt.Errorf("--on %q: use host or docker", o.On)
}

// host is this machine.
type host struct{}

func (host) Check(_ context.Context, cell scenarios.Cell) error {
	_, _, err := launch.Installed(cell)
	return err
}

func (host) Record(ctx context.Context, job recorder.Job, out io.Writer) (recorder.Report, error) {
	return recorder.Record(ctx, job, out)
}

func (host) Close() error { return nil }
