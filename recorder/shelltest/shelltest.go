// Package shelltest gives tests real shells, and skips them where one is missing.
package shelltest

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/scenarios"
)

// Cell returns a built-in cell, where a+b stacks two themes. It skips the test
// if something that the cell needs is not installed.
func Cell(t testing.TB, shell, integration, theme string) scenarios.Cell {
	t.Helper()
	c := scenarios.NewCatalog()
	var stack []*scenarios.Theme
	for name := range strings.SplitSeq(theme, "+") {
		stack = append(stack, get(t, c.Themes.Get, name))
	}
	cell, exists := c.NewCell(get(t, c.Shells.Get, shell), get(t, c.Integrations.Get, integration), stack)
	if !exists {
		t.Fatalf("there is no cell %s", cell.Name)
	}
	_, _, err := launch.Installed(cell)
	if _, missing := errors.AsType[*launch.MissingError](err); missing {
		t.Skipf("needs %s: %v", cell.Name, err)
	} else if err != nil {
		t.Fatal(err)
	}
	return cell
}

func get[T any](t testing.TB, from func(string) (T, error), name string) T {
	t.Helper()
	found, err := from(name)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// Job returns the job of a scenario, given as YAML, in a cell.
func Job(t testing.TB, cell scenarios.Cell, yaml string) recorder.Job {
	t.Helper()
	scenario, err := scenarios.NewCatalog().ParseScenario("test.yaml", []byte(yaml))
	if err != nil {
		t.Fatal(err)
	}
	return recorder.Job{Cell: cell, Plan: scenario.Plan(&cell.Shell, 0)}
}

// Record records a scenario, given as YAML, in a cell.
func Record(t testing.TB, cell scenarios.Cell, yaml string) *cast.Recording {
	t.Helper()
	file := filepath.Join(t.TempDir(), "test.cast")
	err := atomicfile.Write(file, func(out io.Writer) error {
		_, err := recorder.Record(t.Context(), Job(t, cell, yaml), out)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return get(t, cast.Open, file)
}
