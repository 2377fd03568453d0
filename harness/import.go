package harness

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/harness/importer"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/recorder/scratch"
)

// ImportOptions say how [Import] reads evidence, and what it writes.
type ImportOptions struct {
	importer.Options
	Out string
	// Draft is a scenario to write, and Truth one to store in the recording.
	Draft, Truth string
	// Shell names the reporter's shell, where the evidence does not.
	Shell    string
	NoRedact bool

	Stdin  io.Reader
	Stderr io.Writer
}

// Import turns the evidence of a bug report into a recording. The file "-" is
// standard input.
func Import(ctx context.Context, file string, o ImportOptions) error {
	if err := o.checkOutputs(file); err != nil {
		return err
	}
	evidence, release, err := openEvidence(ctx, file, o.Stdin, o.Options)
	if err != nil {
		return err
	}
	defer release()
	rec := evidence.Recording
	if o.Shell != "" {
		rec.Meta.Shell = o.Shell
	}
	if o.Truth != "" {
		if rec, err = withTruth(rec, o.Truth); err != nil {
			return err
		}
	}
	rec, removed, err := redacted(rec, o.NoRedact, evidence.Env)
	if err != nil {
		return err
	}
	draft := importer.NewDraft(rec.Header)
	if err := draft.Watch(rec).Save(o.Out); err != nil {
		return err
	}
	say := func(format string, args ...any) { fmt.Fprintln(o.Stderr, report.OneLine(fmt.Sprintf(format, args...))) }
	say("read %s as %s", file, evidence.Form)
	for _, note := range evidence.Notes {
		say("note: %s", note)
	}
	say("removed %s", removed)
	say("wrote %s: %s, %s", o.Out, rec.Size, draft.Summary())
	if o.Draft == "" {
		return nil
	}
	text, err := draft.Scenario()
	if err == nil {
		err = atomicfile.WriteFile(o.Draft, text)
	}
	if err == nil {
		say("wrote %s: correct it, and import again with --truth", o.Draft)
	}
	return err
}

// checkOutputs refuses to write over the evidence, or over a person's corrections.
func (o ImportOptions) checkOutputs(file string) error {
	if out, err := os.Stat(o.Out); err == nil {
		inputs := []os.FileInfo{}
		for _, path := range []string{file, o.Timing, o.Truth} {
			info, _ := os.Stat(path)
			inputs = append(inputs, info)
		}
		if stdin, ok := o.Stdin.(*os.File); ok && file == "-" && out.Mode().IsRegular() {
			inputs[0], _ = stdin.Stat()
		}
		if slices.ContainsFunc(inputs, func(in os.FileInfo) bool { return os.SameFile(in, out) }) {
			return fmt.Errorf("-o %s is a file that is being imported, and those are never changed: name another", o.Out)
		} else if out.IsDir() {
			return fmt.Errorf("-o %s is a folder: name a file, such as %s", o.Out, filepath.Join(o.Out, "bug.cast"))
		}
	}
	if info, err := os.Stat(o.Draft); o.Draft != "" && (err == nil && info.Mode().IsRegular() || filepath.Clean(o.Draft) == filepath.Clean(o.Out)) {
		return fmt.Errorf("--draft %s would replace a file, which may hold corrections: remove it, or name another", o.Draft)
	}
	return nil
}

// openEvidence reads a file of any form. What comes from a pipe is put in a
// scratch folder first, as it is read more than once.
func openEvidence(ctx context.Context, name string, stdin io.Reader, o importer.Options) (_ *importer.Evidence, release func(), err error) {
	var undo []func() error
	undoAll := func() {
		for _, step := range slices.Backward(undo) {
			_ = step()
		}
	}
	defer func() {
		if err != nil {
			undoAll()
		}
	}()
	in := stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, nil, err
		}
		in, undo = file, append(undo, file.Close)
	}
	file, size := regular(in)
	if file == nil {
		folder, err := scratch.New()
		if err != nil {
			return nil, nil, err
		}
		undo = append(undo, folder.Remove)
		if file, err = os.Create(filepath.Join(folder.Path, "evidence")); err != nil {
			return nil, nil, err
		}
		undo = append(undo, file.Close)
		err = UntilStopped(ctx, func() (err error) {
			size, err = io.Copy(file, io.LimitReader(in, importer.MaxFileBytes+1))
			return err
		})
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	evidence, err := importer.Open(ctx, io.NewSectionReader(file, 0, size), o)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return evidence, undoAll, nil
}

// regular returns in as a file on disk, with its size, or else nil.
func regular(in io.Reader) (*os.File, int64) {
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, info.Size()
		}
	}
	return nil, 0
}
