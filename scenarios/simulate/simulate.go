// Package simulate injects faults that no shell on Linux or macOS can be made
// to show. Whatever uses it must label the result as simulated.
package simulate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/scenarios/strict"
)

// Fault names one simulated fault.
type Fault string

// The faults.
const (
	// EarlyEnd sends D ahead of its command's output, as ConPTY may.
	EarlyEnd Fault = "early-end"
	// DroppedDuplicate drops a command that repeats the one before it.
	DroppedDuplicate Fault = "dropped-duplicate"
	// LostText keeps a command's text from the shell.
	LostText Fault = "lost-text"
	// SlowStart holds the shell back for longer than most clients wait.
	SlowStart Fault = "slow-start"
	// SplitMarks spreads each mark over several reads.
	SplitMarks Fault = "split-marks"
)

// Names lists every fault.
func Names() []string {
	return Faults{EarlyEnd, DroppedDuplicate, LostText, SlowStart, SplitMarks}.Names()
}

// Faults is a set of faults to inject together.
type Faults []Fault

// Parse reads the names of faults.
func Parse(names []string) (faults Faults, _ error) {
	for _, name := range names {
		if name = strings.TrimSpace(name); !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("unknown fault to simulate %q%s", name, strict.Suggest(name, Names()))
		}
		if !faults.Has(Fault(name)) {
			faults = append(faults, Fault(name))
		}
	}
	return faults, nil
}

// Has reports whether f is one of the faults.
func (fs Faults) Has(f Fault) bool { return slices.Contains(fs, f) }

// Names returns the labels of the faults.
func (fs Faults) Names() (names []string) {
	for _, f := range fs {
		names = append(names, string(f))
	}
	return names
}

// StartDelay is how long the shell must be held back.
func (fs Faults) StartDelay() time.Duration {
	if fs.Has(SlowStart) {
		return 6 * time.Second // Agents commonly give an integration 5 s.
	}
	return 0
}
