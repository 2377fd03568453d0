// Package shellactest makes a suite into `go test` subtests, one for each case.
//
// It gives the verdicts of the command line, on the same goldens and the same
// list of known failures. `go test -update`, which is goldie's flag, writes the
// goldens, and `go test -accept` the known failures.
package shellactest

import (
	"cmp"
	"errors"
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/replayer"
)

var accept = flag.Bool("accept", false, "write the present failures into Shellac's list of known failures")

// Params say what is judged. The zero value is the reference parser.
type Params struct {
	// Parser is the subject, such as a [replayer.Go].
	Parser replayer.Parser
	// Known is the file of known failures; by default, known.yaml.
	Known string
	// Chunkings are for [Replay], as for --chunking.
	Chunkings []string
	// Shells, Integrations, Themes and On are for [Run], as for their flags.
	Shells, Integrations, Themes []string
	On                           string
}

// Replay is `shellac replay`: it judges the parser on the recordings in paths
// or, with none, on the built-in corpus. Each subtest is named after its file.
func Replay(t *testing.T, p Params, paths ...string) {
	t.Helper()
	finish(t, harness.Replay(t.Context(), p.options(t), paths))
}

// Run is `shellac run`: it records scenarios in real shells, and judges them.
// Each subtest is named SCENARIO/SHELL/INTEGRATION/THEME.
func Run(t *testing.T, p Params, scenarios ...string) {
	t.Helper()
	o := p.options(t)
	o.Scenarios = scenarios
	finish(t, harness.Run(t.Context(), o))
}

func isSet(name string) bool { return flag.Lookup(name).Value.String() == "true" }

func (p Params) options(t *testing.T) harness.Options {
	t.Helper()
	o := harness.Options{Settings: harness.DefaultSettings(), Update: isSet("update"), Accept: *accept, Stderr: t.Output()}
	o.Known, o.On = cmp.Or(p.Known, o.Known), cmp.Or(p.On, o.On)
	o.Chunkings, o.Shells, o.Integrations, o.Themes = p.Chunkings, p.Shells, p.Integrations, p.Themes
	o.Test = harness.TestHooks{
		Parser: p.Parser,
		Run: func(name string, judge func() report.Result) {
			t.Run(name, func(t *testing.T) { tell(t, judge()) })
		},
		Update: func(file string, golden []byte) error {
			if isSet("clean") {
				return errors.New("goldie's -clean would empty the folder, recordings and all: use -update alone")
			}
			g := goldie.New(t, goldie.WithFixtureDir(filepath.Dir(file)), goldie.WithNameSuffix(""))
			return g.Update(t, filepath.Base(file), golden)
		},
	}
	return o
}

func tell(t *testing.T, r report.Result) {
	t.Helper()
	// The command line cannot repeat a case for a parser in this process.
	if r.Accept != "" {
		r.Accept = "go test -run '^" + strings.ReplaceAll(t.Name(), "/", "$/^") + "$' " + r.Accept[strings.LastIndex(r.Accept, "-"):]
	}
	r.Again = ""
	switch details := report.Details(r); r.Verdict {
	case report.Pass:
	case report.Known:
		t.Logf("known\n%s", details)
	case report.Skip:
		t.Skip(r.Reason)
	case report.Fail, report.Fixed, report.Error:
		t.Errorf("%s\n%s", r.Verdict, details)
	}
}

func finish(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}
