// Command tally runs `go test` with its arguments, and then lists the tests that
// were skipped and counts them all. With SHELLAC_REQUIRE_TOOLS set, a test that
// skipped because it "needs" a program has failed.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
)

// event is a line of `go test -json`.
type event struct{ Action, Package, Test, Output string }

type tally struct {
	passed  int
	failed  []string
	skipped map[string][]string // the tests, by their reason
	output  map[string][]string // of each test that is running
}

// place is the file and line that the testing package puts before a message.
var place = regexp.MustCompile(`^\s*\S+\.go:\d+: `)

func main() {
	t := tally{skipped: map[string][]string{}, output: map[string][]string{}}
	cmd := exec.Command("go", append([]string{"test", "-json"}, os.Args[1:]...)...)
	events, sink := io.Pipe()
	cmd.Stdout, cmd.Stderr = sink, os.Stderr
	status := make(chan error, 1)
	go func() {
		status <- cmd.Run()
		_ = sink.Close()
	}()
	for lines := bufio.NewReader(events); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			break
		}
		e := event{Action: "build-output", Output: string(line)}
		_ = json.Unmarshal(line, &e) // Any other line is shown as it is.
		t.add(e)
	}
	err := <-status
	if err != nil && len(t.failed) == 0 {
		t.failed = []string{"go test: " + err.Error()}
	}
	if !t.report(os.Getenv("SHELLAC_REQUIRE_TOOLS") != "") {
		os.Exit(1)
	}
}

func (t *tally) add(e event) {
	name := path.Base(e.Package) + " " + e.Test
	key := e.Package + " " + e.Test
	switch {
	case e.Action == "build-output", e.Action == "output" && e.Test == "":
		if e.Output != "PASS\n" {
			fmt.Print(e.Output)
		}
	case e.Action == "output":
		t.output[key] = append(t.output[key], e.Output)
	case e.Test == "" && e.Action == "fail":
		// After a panic or a timeout, the tests that were running never end.
		for _, running := range slices.Sorted(maps.Keys(t.output)) {
			if test, ok := strings.CutPrefix(running, key); ok {
				t.add(event{Action: "fail", Package: e.Package, Test: test})
			}
		}
	case e.Test == "":
	case e.Action == "pass":
		t.passed++
		delete(t.output, key)
	case e.Action == "fail":
		fmt.Print(strings.Join(t.output[key], ""))
		t.failed = append(t.failed, name)
		delete(t.output, key)
	case e.Action == "skip":
		reason := "no reason given"
		for _, line := range t.output[key] {
			if place.MatchString(line) && strings.TrimSpace(place.ReplaceAllString(line, "")) != "" && !strings.HasPrefix(reason, "needs ") {
				reason = strings.TrimSpace(place.ReplaceAllString(line, ""))
			}
		}
		t.skipped[reason] = append(t.skipped[reason], name)
		delete(t.output, key)
	}
}

// report says whether all is well.
func (t *tally) report(requireTools bool) bool {
	skipped := 0
	for _, reason := range slices.Sorted(maps.Keys(t.skipped)) {
		tests := t.skipped[reason]
		// No registry has the themes that come from "your copy", so CI cannot install them.
		if requireTools && strings.HasPrefix(reason, "needs ") && !strings.Contains(reason, "your copy") {
			for _, test := range tests {
				t.failed = append(t.failed, test+": "+reason)
			}
			continue
		}
		skipped += len(tests)
		fmt.Printf("skipped %d, such as %s: %s\n", len(tests), tests[0], reason)
	}
	for _, test := range t.failed {
		fmt.Println("failed:", test)
	}
	fmt.Printf("%d passed, %d failed, %d skipped\n", t.passed, len(t.failed), skipped)
	return len(t.failed) == 0
}
