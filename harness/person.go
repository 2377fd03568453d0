package harness

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/harness/redact"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/scratch"
)

// RecordPerson records the person at this terminal, in their own shell, into the
// file o.Out. What was recorded before a signal is saved too.
func RecordPerson(ctx context.Context, o Options, choice launch.Choice) (err error) {
	cell, err := choice.Cell()
	if err != nil {
		return err
	}
	how, err := choice.Own(os.Environ())
	if err = cmp.Or(err, atomicfile.Check(o.Out)); err != nil {
		return err
	}
	folder, err := scratch.New()
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, folder.Remove()) }()
	spool, err := newSpool(folder.Path)
	if err != nil {
		return err
	}
	defer spool.remove()
	fmt.Fprintf(o.Stderr, "recording %s into %s: exit the shell to finish\n", cell.Name, report.OneLine(o.Out))
	stopped := recorder.RecordPerson(ctx, cell, how, spool, redact.AsksForSecret)
	rec, err := cast.Open(spool.file.Name())
	if err == nil {
		err = saveRedacted(rec, o.Out, o.NoRedact, o.Stderr)
	}
	return cmp.Or(stopped, err)
}

// redacted returns rec without secrets and names, unless they are to be kept,
// and says what it removed. Env is what is known of its shell's environment.
func redacted(rec *cast.Recording, keep bool, env []string) (_ *cast.Recording, removed string, _ error) {
	if keep {
		return rec, "nothing, as --no-redact asks: do not share the file", nil
	}
	known := redact.Here()
	known.Env = append(known.Env, env...)
	rec, summary, err := redact.Recording(rec, known)
	return rec, summary.String(), err
}

func saveRedacted(rec *cast.Recording, file string, keep bool, log io.Writer) error {
	rec, removed, err := redacted(rec, keep, nil)
	if err == nil {
		err = rec.Save(file)
	}
	if err == nil {
		fmt.Fprintf(log, "wrote %s; removed %s\n", report.OneLine(file), removed)
	}
	return err
}
