package scenarios

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/shellac-harness/shellac/scenarios/strict"
)

// Scenario is a list of steps to type, each with its truth.
type Scenario struct {
	// Name defaults to the file's name.
	Name  string `yaml:"name"`
	About string `yaml:"about"`
	// Source is the address of a public report of the fault.
	Source string `yaml:"source"`
	// Kind is the kind of fault that it looks for. It defaults to the name of
	// a built-in scenario's folder.
	Kind string `yaml:"kind"`
	// Shells, if given, names the shells or families that it is for.
	Shells List `yaml:"shells"`
	// OptIn keeps a built-in scenario out of runs that do not name it.
	OptIn bool `yaml:"opt_in"`
	// Needs names programs that the steps call, and that not every machine has.
	Needs List `yaml:"needs"`
	// RC holds start-up lines, which follow the theme's.
	RC    ByShell[string]   `yaml:"rc"`
	Env   map[string]string `yaml:"env"`
	Login bool              `yaml:"login"`
	// Files are written into the scratch home.
	Files map[string]string `yaml:"files"`
	Size  Size              `yaml:"size"`
	// Timeout is the time that each step may take.
	Timeout Duration `yaml:"timeout"`
	Steps   []Step   `yaml:"steps"`

	// File is where it was read from: empty for a built-in scenario.
	File       string `yaml:"-"`
	shellsLine int
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *Scenario) UnmarshalYAML(node *yaml.Node) error {
	type scenario Scenario
	if err := strict.Decode(node, (*scenario)(s)); err != nil {
		return err
	}
	s.shellsLine = lineOf(node, "shells")
	if problem := nameProblem(s.Name); problem != "" {
		return &strict.Error{Line: lineOf(node, "name"), Text: problem}
	}
	if err := checkEnv(node, s.Env); err != nil {
		return err
	}
	for i, step := range s.Steps {
		if i > 0 && step.Early && !s.Steps[i-1].Early {
			return &strict.Error{Line: step.line, Text: `"early" is for the first steps only`}
		}
	}
	return checkFiles(node, s.Files)
}

// shellNames yields each list of shell names in the scenario, with its line.
func (s *Scenario) shellNames(yield func([]string, int) bool) {
	if !yield(s.Shells, s.shellsLine) || !yield(s.RC.keys()) {
		return
	}
	for _, step := range s.Steps {
		if !yield(step.Run.keys()) || !yield(step.Expect.keys()) {
			return
		}
	}
}

// Fits reports whether the scenario has something to type in a shell.
func (s *Scenario) Fits(shell *Shell) bool {
	if len(s.Shells) > 0 && !slices.Contains(s.Shells, shell.Name) && !slices.Contains(s.Shells, shell.Family) {
		return false
	}
	return !slices.ContainsFunc(s.Steps, func(step Step) bool {
		_, ok := step.Run.For(shell)
		return len(step.Run.Values) > 0 && !ok
	})
}

// nameProblem says why a name cannot be part of a file's name or of a flag's list.
func nameProblem(name string) string {
	if strings.HasPrefix(name, ".") || len(name) > 100 || strings.ContainsFunc(name, func(r rune) bool {
		return unicode.IsControl(r) || strings.ContainsRune(`/\,+`, r)
	}) {
		return fmt.Sprintf(`the name %.100q must be at most 100 bytes, with no leading dot and none of / \ , +`, name)
	}
	return ""
}

func checkFiles(node *yaml.Node, files map[string]string) error {
	for name := range files {
		if !filepath.IsLocal(name) {
			return &strict.Error{Line: lineOf(node, "files"), Text: fmt.Sprintf("the file %q is outside the scratch folder: give a path inside it", name)}
		}
	}
	return nil
}

func checkEnv(node *yaml.Node, env map[string]string) error {
	for name, value := range env {
		if name == "" || strings.ContainsAny(name, "=\x00") || strings.Contains(value, "\x00") {
			return &strict.Error{Line: lineOf(node, "env"), Text: fmt.Sprintf("%q cannot be an environment variable", name)}
		}
	}
	return nil
}
