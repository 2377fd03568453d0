// Package harness plans a matrix of scenarios, shells, integrations and themes,
// and runs it: it records, replays, judges and reports.
package harness

import (
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/replayer/protocol"
	"github.com/shellac-harness/shellac/scenarios"
	"github.com/shellac-harness/shellac/scenarios/strict"
)

// ErrFault is the error of a run that did its job and found a fault.
var ErrFault = errors.New("a fault was found")

// SettingsFile holds a project's defaults. It is read from the working folder.
const SettingsFile = "shellac.yaml"

const defaultKnown = "known.yaml"

// Settings are what [SettingsFile] may hold. Each key is named after its flag.
type Settings struct {
	Scenarios     scenarios.List     `yaml:"scenarios"`
	Shells        scenarios.List     `yaml:"shell"`
	Themes        scenarios.List     `yaml:"theme"`
	Integrations  scenarios.List     `yaml:"integration"`
	On            string             `yaml:"on"`
	Base          string             `yaml:"base"`
	Image         string             `yaml:"image"`
	Parser        string             `yaml:"parser"`
	ParserTimeout scenarios.Duration `yaml:"parser-timeout"`
	Chunkings     scenarios.List     `yaml:"chunking"`
	Client        string             `yaml:"client"`
	Known         string             `yaml:"known"`
	Timeout       scenarios.Duration `yaml:"timeout"`
	Jobs          int                `yaml:"jobs"`
	// Add lists YAML files whose definitions can then be named, and are part of `all`.
	Add struct {
		Shells       scenarios.List `yaml:"shells"`
		Themes       scenarios.List `yaml:"themes"`
		Integrations scenarios.List `yaml:"integrations"`
	} `yaml:"add"`
}

// DefaultSettings returns the settings of a project that has no [SettingsFile].
func DefaultSettings() Settings {
	return Settings{
		On: "host", Parser: "reference", Known: defaultKnown,
		Timeout: scenarios.Duration(scenarios.DefaultTimeout), ParserTimeout: scenarios.Duration(protocol.DefaultTimeout),
	}
}

// LoadSettings returns the defaults, with the project's own if it has any.
func LoadSettings() (Settings, error) {
	s := DefaultSettings()
	data, err := strict.ReadFile(SettingsFile)
	if errors.Is(err, os.ErrNotExist) {
		return s, nil
	} else if err == nil {
		err = strict.Unmarshal(SettingsFile, data, &s)
	}
	return s, err
}

// Catalog returns the built-in definitions, with those that the settings add.
func (s Settings) Catalog() (*scenarios.Catalog, error) {
	c := scenarios.NewCatalog()
	_, shellErr := getAll(c.Shells.Get, s.Add.Shells)
	_, themeErr := getAll(c.Themes.Get, s.Add.Themes)
	_, integrationErr := getAll(c.Integrations.Get, s.Add.Integrations)
	return c, errors.Join(shellErr, themeErr, integrationErr)
}

func getAll[T any](get func(string) (T, error), names []string) ([]T, error) {
	all := make([]T, len(names))
	for i, name := range names {
		var err error
		if all[i], err = get(strings.TrimSpace(name)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Options are the settings, and the flags that have no place in a file.
type Options struct {
	Settings
	// Out is the folder that recordings are saved in.
	Out    string
	Repeat int
	// Simulate names faults to put between the client and the shell.
	Simulate []string
	// Delay and Counter are the live client's workarounds for those faults.
	Delay   time.Duration
	Counter bool
	// ParserNamed says that a parser is wanted even on a recording of a client.
	ParserNamed bool
	// Shard is I/N, or empty.
	Shard string
	// Update writes goldens, and Accept writes the known failures.
	Update, Accept bool
	JSON           bool
	// NoRedact keeps secrets and names in a recording of a person's own shell.
	NoRedact bool
	// JUnit and HTML name reports to write.
	JUnit, HTML string
	// Seed picks the random splits, and the streams of a fuzz run.
	Seed uint64
	Test TestHooks

	Stdin          io.Reader
	Stdout, Stderr io.Writer
}
