package harness

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/golden"
	"github.com/shellac-harness/shellac/harness/importer"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/harness/timeline"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Show prints a recording, or evidence of any form that [Import] reads, as a
// timeline. Where it has a truth, the faults are in their places.
func Show(ctx context.Context, o Options, file string, evidence importer.Options) error {
	rec, release, err := openRecording(ctx, o, file, evidence)
	if err != nil {
		return err
	}
	defer release()
	// What is damaged is shown as far as it goes, and the error comes after it.
	faults, judgeErr := o.faultsIn(ctx, rec)
	out, console := bufio.NewWriterSize(o.Stdout, 64<<10), report.NewConsole(o.Stdout)
	fmt.Fprintf(out, "%s\n%9s %8s\n", report.OneLine(caption(rec.Header)), "seconds", "byte")
	for e, err := range timeline.Entries(rec, faults) {
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return cmp.Or(out.Flush(), err)
		}
		line := fmt.Sprintf("%9.3f %8d  %-6s %s", e.Time.Seconds(), e.Offset, e.Kind, report.OneLine(string(e.Data)))
		switch e.Kind {
		case timeline.Fault:
			line = console.Paint(report.Fail, line)
		case timeline.Mark:
			line = console.Paint(report.Known, line)
		case timeline.Input:
			line = console.Paint(report.Pass, line)
		}
		if e.Meaning != "" {
			line += console.Paint(report.Skip, "  ("+e.Meaning+")")
		}
		if _, err := out.WriteString(line + "\n"); err != nil {
			return err
		}
	}
	return cmp.Or(out.Flush(), judgeErr)
}

// openRecording opens a recording or, failing that, evidence of another form.
func openRecording(ctx context.Context, o Options, file string, how importer.Options) (_ *cast.Recording, release func(), _ error) {
	if s := golden.Named(file); s.Builtin || strings.HasSuffix(file, ".cast") && how == (importer.Options{}) {
		rec, err := s.Open()
		return rec, func() {}, err
	}
	evidence, release, err := openEvidence(ctx, file, o.Stdin, how)
	if err != nil {
		return nil, nil, err
	}
	return evidence.Recording, release, nil
}

func (o Options) faultsIn(ctx context.Context, rec *cast.Recording) ([]judge.Fault, error) {
	if rec.Meta == nil || len(rec.Meta.Truth) == 0 && !rec.Meta.Exact {
		return nil, nil
	}
	if rec.Meta.Client != "" && !o.ParserNamed {
		j, err := replayer.ReplayClient(rec)
		return j.Faults, err
	}
	p, release, err := openParser(o)
	if err != nil {
		return nil, err
	}
	defer release()
	j, err := replayer.Replay(ctx, rec, p)
	return j.Faults, err
}

func caption(h cast.Header) string {
	parts := []string{h.Size.String()}
	if meta := h.Meta; meta != nil {
		parts = []string{report.Result{Scenario: meta.Scenario, Cell: meta.Cell}.Name(), parts[0]}
		for _, name := range slices.Sorted(maps.Keys(meta.Versions)) {
			parts = append(parts, name+" "+meta.Versions[name])
		}
		if len(meta.Simulated) > 0 {
			parts = append(parts, "simulated: "+strings.Join(meta.Simulated, ", "))
		}
	}
	return strings.TrimSpace(strings.Join(parts, ", "))
}
