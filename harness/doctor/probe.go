package doctor

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/replayer/judge"
)

//go:embed probes.yaml
var probes []byte

// Faults that only the doctor looks for.
const (
	stuck      judge.Kind = "stuck"
	noPrompt   judge.Kind = "missing-prompt-marks"
	maxCapture            = 32 << 20
)

// An outcome is what came of the probes, once.
type outcome struct {
	recording *cast.Recording
	faults    []judge.Fault
	signs
}

// probe runs the probes with some blocks left out of the start-up files.
func (d *doctor) probe(without []block) (o outcome) {
	for _, b := range without {
		d.changed[b.script] = true
	}
	for s := range d.changed {
		d.err = cmp.Or(d.err, s.write(without))
	}
	for _, name := range []string{"shellac-ran", "shellac-never"} {
		_ = os.Remove(filepath.Join(d.job.Home, name))
	}
	if d.err != nil {
		return o
	}
	d.Trials++
	d.Progress(d.Trials)
	var out capped
	_, err := recorder.Record(d.ctx, d.job, &out)
	d.scratch.EndProcesses()
	if failure, ok := errors.AsType[*recorder.Error](err); ok && failure.Cause != recorder.Missing {
		what, _, _ := strings.Cut(failure.Text, " (give")
		if len(failure.Screen) > 0 {
			what += "; the screen ends in " + cast.Quote(failure.Screen[len(failure.Screen)-1])
		}
		o.faults, err = []judge.Fault{{Step: failure.Step, Kind: stuck, Blame: judge.Script, Detail: what}}, nil
	} else if errors.Is(err, errFlood) {
		o.faults = []judge.Fault{{Kind: stuck, Blame: judge.Script, Detail: err.Error()}}
		return o
	}
	d.err = cmp.Or(err, o.examine(out.data.Bytes()))
	// fish 4 and some themes have marks of their own, which would hide this.
	if d.bare.sendsLine && d.bare.dialects[633] && o.dialects[133] && !o.dialects[633] {
		o.faults = append(o.faults, judge.Fault{Kind: judge.NoMarks, Blame: judge.Script,
			Detail: "the integration is switched off: none of its marks came, only the shell's or a theme's own"})
	}
	return o
}

func (o *outcome) examine(recorded []byte) error {
	r, err := cast.NewReader("the probes", bytes.NewReader(recorded))
	if err != nil {
		return err
	}
	events, err := (&cast.Recording{Events: r.Events()}).ReadAll()
	if err != nil {
		return err
	}
	o.recording, o.signs = cast.New(r.Header, events), readSigns(r.Header, events)
	if o.exitStep > 0 {
		o.faults = []judge.Fault{{Step: o.exitStep, Kind: stuck, Blame: judge.Script, Detail: "the shell itself exited, with status " + o.exit}}
		return nil
	}
	evidence, err := judge.Examine(o.recording)
	if err != nil {
		return err
	}
	if o.faults = append(evidence.Faults, o.faults...); o.started && !regexp.MustCompile(`A.*B.*C.*D.*A.*B`).MatchString(o.order) {
		o.faults = append(o.faults, judge.Fault{Kind: noPrompt, Blame: judge.Script,
			Detail: fmt.Sprintf("up to the second command the marks are %q, and clients need A B C D A B", strings.Join(strings.Split(o.order, ""), " "))})
	}
	return nil
}

// own returns the faults that the shell does not have with no start-up files.
// Where a probe fails there too, only a false success is news.
func (d *doctor) own(o outcome) []judge.Fault {
	return slices.DeleteFunc(slices.Clone(o.faults), func(f judge.Fault) bool {
		return slices.ContainsFunc(d.bare.faults, func(g judge.Fault) bool {
			return g.Step == f.Step && (g.Kind == f.Kind || f.Step > 0 && f.Kind != judge.FalseSuccess && f.Kind != stuck)
		})
	})
}

// sound reports whether the set-up has no fault of its own without some blocks.
func (d *doctor) sound(without []block) bool {
	d.last = d.probe(without)
	return len(d.own(d.last)) == 0
}

func (d *doctor) allow(start, step time.Duration) {
	d.job.Plan.Timeout = start
	for i := range d.job.Plan.Actions {
		d.job.Plan.Actions[i].Timeout = step
	}
}

var errFlood = fmt.Errorf("the shell printed more than %d MiB", maxCapture>>20)

// capped holds a recording in memory, as it may hold secrets.
type capped struct{ data bytes.Buffer }

func (c *capped) Write(p []byte) (int, error) {
	if c.data.Len() > maxCapture {
		return 0, errFlood
	}
	return c.data.Write(p)
}
