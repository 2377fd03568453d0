package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/relay"
	"github.com/shellac-harness/shellac/scenarios"
)

func TestMain(m *testing.M) {
	relay.Main() // A relay is named like a shell, which is no command of testscript's.
	testscript.Main(m, map[string]func(){"shellac": main})
}

// TestScripts runs testdata/*.txtar. Beside testscript's own commands they have:
//
//	needs NAME...          skip unless each shell, integration, theme or program is installed; "engine" is Docker's
//	status N COMMAND...    run a command that must exit with status N
//	replace FILE OLD NEW   change the first OLD in a file
//	no-scratch             no scratch folder is left
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			for _, entry := range os.Environ() {
				if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "SHELLAC_") || strings.HasPrefix(name, "DOCKER_") {
					env.Setenv(name, value)
				}
			}
			env.Values[skipKey{}] = env.T()
			// By default the race detector sleeps for a second at each exit.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"needs": needsCommand, "status": statusCommand, "replace": replaceCommand, "no-scratch": noScratchCommand,
		},
	})
}

// missing says why a shell, integration, theme or program is not installed.
func missing(name string) error {
	if name == "engine" {
		return engineReady()
	}
	c := scenarios.NewCatalog()
	var d *scenarios.Definition
	if shell, err := c.Shells.Get(name); err == nil {
		d = shell.Common()
	} else if integration, err := c.Integrations.Get(name); err == nil {
		d = integration.Common()
	} else if theme, err := c.Themes.Get(name); err == nil {
		d = theme.Common()
	} else {
		_, err := exec.LookPath(name)
		return err
	}
	for need := range d.Needs {
		if _, err := launch.Find(*d, need); err != nil {
			return err
		}
	}
	return nil
}

func needsCommand(ts *testscript.TestScript, _ bool, names []string) {
	for _, name := range names {
		if err := missing(name); err != nil {
			ts.Value(skipKey{}).(testscript.T).Skip("needs " + name + ": " + err.Error())
		}
	}
}

type skipKey struct{}

func statusCommand(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	if ts.Check(err); got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

func replaceCommand(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o666))
}

func noScratchCommand(ts *testscript.TestScript, _ bool, _ []string) {
	if left, _ := filepath.Glob(filepath.Join(ts.Getenv("TMPDIR"), "shellac-*")); len(left) > 0 {
		ts.Fatalf("scratch folders are left: %v", left)
	}
}
