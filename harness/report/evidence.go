package report

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/harness/timeline"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// What a page shows of one case. `shellac show` has the rest.
const (
	maxCommands       = 200
	maxTextBytes      = 2000
	firstEntries      = 300
	maxEntries        = 1500
	nearFault         = 4 << 10
	maxRecordingBytes = 4 << 20
)

// evidence is the Evidence of page.js.
type evidence struct {
	Expected []shown `json:"expected"`
	Actual   []shown `json:"actual"`
	Frames   []frame `json:"frames"`
	// Cast is the recording, unless it is too large.
	Cast []byte `json:"cast,omitempty"`
}

// shown is a command as it is stated, or as it was answered.
type shown struct {
	Step    int    `json:"step,omitempty"`
	Command string `json:"command"`
	Output  string `json:"output"`
	Ending  string `json:"ending"`
}

// frame is an entry of the timeline, and what it changed on the screen.
type frame struct {
	Seconds float64        `json:"t"`
	Offset  int64          `json:"at"`
	Kind    timeline.Kind  `json:"kind"`
	Text    string         `json:"text"`
	Meaning string         `json:"meaning,omitempty"`
	Rows    map[int]string `json:"rows,omitempty"`
	Size    [2]int         `json:"size"`
	Cursor  [2]int         `json:"cursor"`
}

func gather(r Result) *evidence {
	e := &evidence{Frames: frames(r.Source, r.Faults)}
	if meta := r.Source.Meta; meta != nil {
		for _, truth := range meta.Truth[:min(len(meta.Truth), maxCommands)] {
			e.Expected = append(e.Expected, stated(truth))
		}
	}
	for _, a := range r.Answers[:min(len(r.Answers), maxCommands)] {
		e.Actual = append(e.Actual, shown{Command: brief(a.Command.Command), Output: brief(a.Output), Ending: vt.Visible(Ending(a.Command))})
	}
	if file := new(smallFile); r.Source.Encode(file) == nil {
		e.Cast = file.data.Bytes()
	}
	return e
}

func brief(text string) string { return vt.Visible(clip(text, maxTextBytes)) }

func stated(t cast.Truth) shown {
	var output string
	var facts []string
	if t.Output != nil {
		output = *t.Output
	}
	for _, piece := range t.Contains {
		facts = append(facts, "contains "+cast.Quote(piece))
	}
	if t.Matches != "" {
		facts = append(facts, "matches "+cast.Quote(t.Matches))
	}
	switch {
	case !t.Runs():
		facts = append(facts, "not-run")
	case t.Exit != nil:
		facts = append(facts, fmt.Sprint("exit ", *t.Exit))
	case t.Status != "":
		facts = append(facts, t.Status)
	default:
		facts = append(facts, "no exit code is stated")
	}
	return shown{t.Step, brief(t.Run), brief(output), brief("[" + strings.Join(facts, "; ") + "]")}
}

// frames draws the start of a recording, and what lies near each fault.
func frames(rec *cast.Recording, faults []judge.Fault) (all []frame) {
	screen, skipping := vt.New(rec.Cols, rec.Rows), false
	var before []string
	for e, err := range timeline.Entries(rec, faults) {
		if err != nil {
			e = timeline.Entry{Kind: timeline.Note, Data: []byte(err.Error())}
		}
		if e.Kind == timeline.Text || e.Kind == timeline.Mark {
			_, _ = screen.Write(e.Data)
		} else if size, err := cast.ParseSize(string(e.Data)); e.Kind == timeline.Resize && err == nil {
			screen.Resize(size.Cols, size.Rows)
		}
		near := func(f judge.Fault) bool { return max(f.Offset-e.Offset, e.Offset-f.Offset) < nearFault }
		wanted := len(all) < firstEntries || len(all) < maxEntries && slices.ContainsFunc(faults, near) || e.Kind == timeline.Fault
		if !wanted && skipping {
			continue
		} else if skipping = !wanted; skipping {
			e.Kind, e.Data, e.Meaning = timeline.Note, []byte("entries are left out here: `shellac show` has them all"), ""
		}
		f := frame{Seconds: e.Time.Seconds(), Offset: e.Offset, Kind: e.Kind, Text: OneLine(clip(string(e.Data), maxTextBytes/4)), Meaning: e.Meaning, Rows: map[int]string{}}
		f.Size[0], f.Size[1] = screen.Size()
		f.Cursor[0], f.Cursor[1] = screen.Cursor()
		rows := screen.Lines()
		for y, row := range rows {
			if y < len(before) && row != before[y] || y >= len(before) && (row != "" || before != nil) {
				f.Rows[y] = vt.Visible(row)
			}
		}
		all, before = append(all, f), rows
	}
	return all
}

// smallFile refuses to grow past maxRecordingBytes.
type smallFile struct{ data bytes.Buffer }

func (f *smallFile) Write(p []byte) (int, error) {
	if f.data.Len()+len(p) > maxRecordingBytes {
		return 0, errors.New("too large for the page")
	}
	return f.data.Write(p)
}
