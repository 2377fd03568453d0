package importer

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/scenarios"
)

const (
	// maxSteps is far more than a person would correct.
	maxSteps = 1000
	// maxOutput is the longest output that a draft states whole.
	maxOutput = 2000
)

// A Draft is a scenario made from the reference parser's reading of a
// recording. It is no truth until a person has corrected it.
type Draft struct {
	header      cast.Header
	steps       []draftStep
	ran, notRun int
}

type draftStep struct {
	Type   string       `yaml:"type,omitempty"`
	Key    string       `yaml:"key,omitempty"`
	Run    string       `yaml:"run,omitempty"`
	Expect *draftExpect `yaml:"expect,omitempty"`
}

type draftExpect struct {
	Output   *string  `yaml:"output,omitempty"`
	Contains []string `yaml:"contains,omitempty"`
	Exit     *int     `yaml:"exit,omitempty"`
	Ran      *bool    `yaml:"ran,omitempty"`
	Status   string   `yaml:"status,omitempty"`
}

// NewDraft returns an empty draft for a recording.
func NewDraft(h cast.Header) *Draft { return &Draft{header: h} }

// Watch returns a view of rec that fills the draft as it is read, once.
func (d *Draft) Watch(rec *cast.Recording) *cast.Recording {
	return &cast.Recording{Header: rec.Header, Events: func(yield func(cast.Event, error) bool) {
		sink := replayer.Reference.Open(rec.Header, d.add)
		for e, err := range rec.Events {
			if err == nil {
				err = replayer.Deliver(e, sink)
			}
			if !yield(e, err) {
				return
			}
		}
		_ = sink.Close()
	}}
}

func (d *Draft) add(c parser.Command) {
	if c.Status == parser.NotRun {
		d.notRun++
	} else {
		d.ran++
	}
	if len(d.steps) > maxSteps {
		return
	}
	output := strings.Clone(strings.TrimSuffix(c.Output, "\n"))
	step := draftStep{Run: c.Command, Expect: &draftExpect{Exit: c.Exit}}
	switch {
	case c.Status == parser.NotRun && c.Command == "":
		return
	case c.Status == parser.NotRun && output == "" && !strings.Contains(c.Command, "\n") && !strings.HasPrefix(c.Command, "#"):
		d.steps = append(d.steps, draftStep{Type: c.Command}, draftStep{Key: "ctrl-c"})
		return
	case c.Status == parser.NotRun:
		step.Expect = &draftExpect{Ran: new(false)}
	case len(output) <= maxOutput && c.Status == parser.Finished:
		step.Expect.Output = &output
	default:
		lines := strings.Split(strings.TrimSpace(output), "\n")
		for _, line := range slices.Compact([]string{lines[0], lines[len(lines)-1]}) {
			if line != "" {
				step.Expect.Contains = append(step.Expect.Contains, strings.Clone(strings.ToValidUTF8(line[:min(len(line), 200)], "")))
			}
		}
		if c.Status != parser.Finished {
			step.Expect.Status = string(c.Status)
		}
	}
	if strings.TrimSpace(step.Run) == "" {
		step.Run = "(the evidence does not show this command)"
	}
	d.steps = append(d.steps, step)
}

// Summary counts the commands, as in "2 commands and 1 line that did not run".
func (d *Draft) Summary() string {
	count := func(n int, noun string) string {
		if n != 1 {
			noun += "s"
		}
		return fmt.Sprintf("%d %s", n, noun)
	}
	if d.notRun == 0 {
		return count(d.ran, "command")
	}
	return count(d.ran, "command") + " and " + count(d.notRun, "line") + " that did not run"
}

// Scenario returns the draft as a scenario file.
func (d *Draft) Scenario() ([]byte, error) {
	switch {
	case len(d.steps) == 0:
		return nil, errors.New("no draft was written: the evidence shows no command (`shellac show` shows what it holds)")
	case len(d.steps) > maxSteps:
		return nil, fmt.Errorf("no draft was written: it would have more steps than the limit of %d, so cut the evidence down", maxSteps)
	}
	var scenario struct {
		About  string      `yaml:"about"`
		Shells []string    `yaml:"shells,flow,omitempty"`
		Size   string      `yaml:"size,omitempty"`
		Steps  []draftStep `yaml:"steps"`
	}
	scenario.About, scenario.Steps = "Drafted from the evidence of a bug report.", d.steps
	if slices.Contains(append(scenarios.DefaultShells(), "nu"), d.header.Meta.Shell) {
		scenario.Shells = []string{d.header.Meta.Shell}
	}
	if d.header.Size != cast.DefaultSize {
		scenario.Size = d.header.Size.String()
	}
	out := bytes.NewBufferString("# A draft: it says what the marks say, and they may be the bug.\n" +
		"# Correct each step to what really happened, and delete what you cannot know.\n")
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	err := encoder.Encode(scenario)
	return out.Bytes(), errors.Join(err, encoder.Close())
}
