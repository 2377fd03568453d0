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
	Check(scenarios.Cell) error
	// Record is [recorder.Record], there.
	Record(ctx context.Context, job recorder.Job, out io.Writer) (recorder.Report, error)
	Close() error
}

// openPlace readies the place that --on names for the cells and scenarios of a run.
func openPlace(_ context.Context, o Options, _ []scenarios.Cell, _ []*scenarios.Scenario) (place, error) {
	if o.On == "host" {
		return host{}, nil
	}
	return nil, fmt.Errorf("--on %q: use host or docker", o.On)
}

// host is this machine.
type host struct{}

func (host) Check(cell scenarios.Cell) error {
	_, _, err := launch.Installed(cell)
	return err
}

func (host) Record(ctx context.Context, job recorder.Job, out io.Writer) (recorder.Report, error) {
	return recorder.Record(ctx, job, out)
}

func (host) Close() error { return nil }
