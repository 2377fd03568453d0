package client_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/recorder/relay"
	"github.com/shellac-harness/shellac/recorder/shelltest"
	"github.com/shellac-harness/shellac/scenarios"
)

func TestMain(m *testing.M) {
	relay.Main()
	os.Exit(m.Run())
}

func run(t *testing.T, names ...string) (report string, _ error) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	shelltest.Cell(t, "zsh", "shellac", "plain")
	settings, err := harness.LoadSettings()
	if err != nil {
		t.Fatal(err)
	}
	settings.Client, settings.Shells, settings.Scenarios = "python3 client.py", scenarios.List{"bash", "zsh"}, names
	var out strings.Builder
	err = harness.Run(t.Context(), harness.Options{Settings: settings, Out: t.TempDir(), Stdout: &out, Stderr: &out})
	return out.String(), err
}

func TestIsRightForPlainCommands(t *testing.T) {
	if report, err := run(t, "output", "ctrl-c-capture-loss", "interrupt", "left-running", "exit-1"); err != nil {
		t.Fatal(err, "\n", report)
	}
}

func TestTakesTheFirstLineForTheWhole(t *testing.T) {
	report, err := run(t, "last-line-fails")
	if !errors.Is(err, harness.ErrFault) || !strings.Contains(report, "false-success: exit is 0, want 3") || strings.Contains(report, "script's fault") {
		t.Fatal(err, "\n", report)
	}
}
