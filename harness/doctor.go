package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/harness/doctor"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/harness/vscode"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/scenarios"
)

// DoctorOptions say what [Doctor] checks, and what it writes.
type DoctorOptions struct {
	launch.Choice
	Timeout time.Duration
	// Out, if set, is a file for the recording of the probes.
	Out            string
	NoRedact, JSON bool
	Stdout, Stderr io.Writer
}

// Doctor checks the person's own set-up. Its error is [ErrFault] if that is broken.
func Doctor(ctx context.Context, o DoctorOptions) error {
	cell, err := o.cell()
	if err != nil {
		return err
	}
	how, err := o.Own(os.Environ())
	if o.Out != "" {
		err = cmp.Or(err, atomicfile.Check(o.Out))
	}
	if err != nil {
		return err
	}
	progress := report.NewConsole(o.Stderr)
	diagnosis, err := doctor.Examine(ctx, doctor.Params{Cell: cell, Home: how.Home, Env: how.Env, Timeout: o.Timeout, Progress: func(trial int) {
		progress.Status(fmt.Sprintf("starting %s, trial %d", cell.Name.Shell, trial))
	}})
	if progress.Status(""); err != nil {
		return err
	}
	if o.JSON {
		err = json.NewEncoder(o.Stdout).Encode(diagnosis)
	} else {
		err = diagnosis.Write(report.NewConsole(o.Stdout))
	}
	if err == nil && o.Out != "" && diagnosis.Recording != nil {
		err = saveRedacted(diagnosis.Recording, o.Out, o.NoRedact, o.Stderr)
	}
	if err == nil && !diagnosis.Healthy() {
		return ErrFault
	}
	return err
}

// cell takes VS Code's scripts where no integration is named and they are installed.
func (o DoctorOptions) cell() (scenarios.Cell, error) {
	usual := o.Choice
	usual.Integration = cmp.Or(usual.Integration, vscode.Name)
	if cell, err := usual.Cell(); err == nil {
		if _, _, err := launch.Installed(cell); err == nil {
			return cell, nil
		}
	}
	return o.Cell()
}
