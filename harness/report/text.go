package report

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/parser/vt"
)

// Text returns a reporter for people, of a run that has total cases. On a
// terminal it shows progress and failures, and ends in a grid. In a pipe it
// writes a line for each case.
func Text(console *Console, total int, started time.Time) Reporter {
	console.Progress(0, total, "")
	return &text{Console: console, total: total, started: started, tally: Tally{}, told: map[string]bool{}}
}

type text struct {
	*Console
	total   int
	started time.Time
	tally   Tally
	grid    grid
	// told holds the reasons for skips that have been given.
	told map[string]bool
}

func (t *text) Add(r Result) error {
	t.tally[r.Verdict]++
	t.grid.add(r)
	defer t.Progress(t.tally.Total(), t.total, r.Name())

	name, body := r.Name()+r.repeatLabel(), Details(r)
	switch {
	case r.Verdict == Skip && t.told[r.Reason]:
		return nil
	case r.Verdict == Skip:
		t.told[r.Reason], name, body = true, r.Reason, ""
	case t.Terminal() && (r.Verdict == Pass || r.Verdict == Known):
		return nil
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s %s\n", t.Paint(r.Verdict, fmt.Sprintf("%-5s", r.Verdict)), OneLine(name))
	for line := range strings.Lines(body) {
		out.WriteString("      " + line)
	}
	_, err := io.WriteString(t.Console, out.String())
	return err
}

func (t *text) Close() error {
	t.Status("")
	var out strings.Builder
	if t.Terminal() {
		t.grid.draw(&out, t.Console)
	}
	counts := t.tally.counts(t.Console)
	if left := t.total - t.tally.Total(); left > 0 {
		counts = strings.TrimPrefix(fmt.Sprintf("%s, %d not reached", counts, left), ", ")
	}
	fmt.Fprintf(&out, "%s in %.2fs\n", counts, time.Since(t.started).Seconds())
	_, err := io.WriteString(t.Console, out.String())
	return err
}

func (t Tally) counts(c *Console) string {
	var counts []string
	for _, v := range Verdicts() {
		if n := t[v]; n > 0 {
			counts = append(counts, c.Paint(v, fmt.Sprintf("%d %s", n, v)))
		}
	}
	return strings.Join(counts, ", ")
}

// clip cuts a text that is longer than limit, and says so.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return fmt.Sprintf("%s… (%d bytes in all)", strings.ToValidUTF8(text[:limit], ""), len(text))
}

// maxDiffLines keeps a failure on about one screen. JSON has the whole diff.
const maxDiffLines = 60

// Details explains a result in lines of text that are safe to print.
func Details(r Result) string {
	var out strings.Builder
	line := func(label, text string) {
		if text != "" {
			out.WriteString(label + vt.Visible(text) + "\n")
		}
	}
	line("simulated: ", strings.Join(r.Simulated, ", "))
	if r.PeakMemory > 0 {
		line("the client's peak memory: ", fmt.Sprintf("%.1f MiB", float64(r.PeakMemory)/(1<<20)))
	}
	line("", r.Reason)
	for _, f := range r.Faults {
		line("", f.Error())
	}
	diff := strings.Split(strings.TrimSuffix(r.Diff, "\n"), "\n")
	if more := len(diff) - maxDiffLines; more > 0 {
		diff = append(diff[:maxDiffLines], fmt.Sprintf("(%d more lines)", more))
	}
	line("", strings.Join(diff, "\n"))
	if len(r.Screen) > 0 {
		line("the screen:\n  | ", strings.Join(r.Screen, "\n  | "))
	}
	if r.Verdict != Pass && r.Verdict != Known {
		line("recording: ", r.Recording)
		line("repeat it: ", r.Again)
		line("accept it: ", r.Accept)
	}
	return out.String()
}

// OneLine makes recorded text safe to print within a line.
func OneLine(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(vt.Visible(text), "\n", `\n`), "\t", `\t`)
}
