package golden

import (
	"bytes"
	_ "embed"
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/scenarios/strict"
)

// ScriptSubject is the subject of an entry for a fault in the marks.
const ScriptSubject = "script"

// Entry is one known failure.
type Entry struct {
	// Subject is a parser's or client's name or command, or "script".
	Subject  string `yaml:"subject"`
	Scenario string `yaml:"scenario"`
	// Cell is shell/integration/theme. It, and Scenario, may hold * for any text.
	Cell   string `yaml:"cell"`
	Fault  string `yaml:"fault"`
	Reason string `yaml:"reason"`

	// node is the entry as it was written, with its comments.
	node *yaml.Node
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (e *Entry) UnmarshalYAML(node *yaml.Node) error {
	type entry Entry
	if err := strict.Decode(node, (*entry)(e)); err != nil {
		return err
	}
	if slices.Contains([]string{e.Subject, e.Scenario, e.Cell, e.Fault, e.Reason}, "") {
		return strict.At(node, "a known failure names its subject, scenario, cell, fault and reason")
	}
	if strings.Count(e.Cell, "/") != 2 {
		return strict.At(node, "the cell %q must be shell/integration/theme, such as bash/vscode/plain or zsh/*/*", e.Cell)
	}
	e.node = node
	return nil
}

// Covers reports whether the entry is about a scenario in a cell.
func (e *Entry) Covers(scenario string, cell cast.Cell) bool {
	return matches(e.Scenario, scenario) && matches(e.Cell, cell.String())
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched || pattern == name
}

// Known is a list of known failures.
type Known []*Entry

//go:embed known.yaml
var builtinKnown []byte

// BuiltinKnown returns what the shells make impossible for Shellac's scripts,
// and the faults in the shells' own marks.
func BuiltinKnown() (known Known, _ error) {
	err := strict.Unmarshal("the built-in known.yaml", builtinKnown, &known)
	return known, err
}

// ReadKnown reads a user's list. A file that is not there is an empty one.
func ReadKnown(file string) (known Known, _ error) {
	data, err := strict.ReadFile(file)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	err = strict.Unmarshal(file, data, &known)
	return slices.DeleteFunc(known, func(e *Entry) bool { return e == nil }), err
}

// Save writes the list. Entries that were read keep their layout and comments.
func (k Known) Save(file string) error {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, e := range k {
		node := e.node
		if node == nil {
			node = &yaml.Node{}
			if err := node.Encode(e); err != nil {
				return err
			}
		}
		list.Content = append(list.Content, node)
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(list), encoder.Close()); err != nil {
		return err
	}
	return atomicfile.WriteFile(file, out.Bytes())
}
