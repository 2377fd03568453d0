package harness_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/shelltest"
)

// BenchmarkScripts prints what each script adds to a command, by the method in docs/speed.md.
func BenchmarkScripts(b *testing.B) {
	const commands, rounds = 100, 9
	fmt.Printf("%-6s %12s %14s %14s %6s\n", "shell", "bare, ms", "ours adds", "VS Code's adds", "ratio")
	for _, shell := range []string{"bash", "zsh", "fish3", "fish4", "pwsh"} {
		best := map[string]float64{}
		for range rounds {
			for _, integration := range []string{"none", "shellac", "vscode"} {
				rec := shelltest.Record(b, shelltest.Cell(b, shell, integration, "plain"), "steps:\n"+strings.Repeat("- run: echo hello world\n", commands))
				if _, seen := best[integration]; !seen {
					best[integration] = math.Inf(1)
				}
				best[integration] = min(best[integration], medianCommand(rec).Seconds()*1e3)
			}
		}
		ours, theirs := best["shellac"]-best["none"], best["vscode"]-best["none"]
		fmt.Printf("%-6s %12.2f %14.2f %14.2f %6.2f\n", shell, best["none"], ours, theirs, ours/theirs)
	}
}

// medianCommand is the time from a command's first key to the last byte of the next prompt.
func medianCommand(rec *cast.Recording) time.Duration {
	var times []time.Duration
	var began, last time.Duration
	for e := range rec.Events {
		switch e.Code {
		case cast.Step:
			began = e.Time
		case cast.Output:
			last = e.Time
		case cast.StepEnd:
			times = append(times, last-began)
		}
	}
	slices.Sort(times)
	return times[len(times)/2]
}
