package scenarios

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/shellac-harness/shellac/scenarios/strict"
)

// Step does one of: run, type, key, feed, wait and resize.
type Step struct {
	// Run submits a command.
	Run ByShell[string] `yaml:"run"`
	// Type leaves text on the line.
	Type string `yaml:"type"`
	// Key presses a key, such as ctrl-c or enter.
	Key string `yaml:"key"`
	// Feed sends a line to the running program.
	Feed *string `yaml:"feed"`
	// Wait waits until the running command has shown this text.
	Wait   string `yaml:"wait"`
	Resize Size   `yaml:"resize"`

	Expect ByShell[Expect] `yaml:"expect"`
	Send   Delivery        `yaml:"send"`
	// Piece is the number of characters in each write of `send: pieces`.
	Piece int `yaml:"piece"`
	// Early sends the command before the shell has drawn its first prompt.
	Early   bool     `yaml:"early"`
	Timeout Duration `yaml:"timeout"`

	line int
}

// Delivery is how a step's text reaches the shell.
type Delivery string

// The ways to deliver text.
const (
	// SendLines, the default, writes a line and waits for the shell to take it.
	SendLines Delivery = "lines"
	// SendWrite writes all lines at once.
	SendWrite Delivery = "write"
	// SendKeys writes a character at a time.
	SendKeys Delivery = "keys"
	// SendPaste submits all lines as one, by bracketed paste or the shell's nearest thing.
	SendPaste Delivery = "paste"
	// SendPieces writes pieces of a fixed size.
	SendPieces Delivery = "pieces"
)

// Deliveries lists the values of `send`.
func Deliveries() []string {
	return []string{string(SendLines), string(SendWrite), string(SendKeys), string(SendPaste), string(SendPieces)}
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *Step) UnmarshalYAML(node *yaml.Node) error {
	type step Step
	if node.Kind != yaml.MappingNode {
		return strict.At(node, "a step must be keys and values, such as `run: echo a`")
	}
	if err := strict.Decode(node, (*step)(s)); err != nil {
		return err
	}
	s.line = node.Line
	runs := len(s.Run.Values) > 0
	actions := 0
	for _, given := range []bool{runs, s.Type != "", s.Key != "", s.Feed != nil, s.Wait != "", s.Resize != Size{}} {
		if given {
			actions++
		}
	}
	_, knownKey := keyBytes(s.Key)
	switch {
	case actions != 1:
		return strict.At(node, "a step takes exactly one of run, type, key, feed, wait and resize")
	case s.Key != "" && !knownKey:
		return strict.At(node, "unknown key name %q%s", s.Key, strict.Suggest(s.Key, KeyNames()))
	case s.Send != "" && !slices.Contains(Deliveries(), string(s.Send)):
		return strict.At(node, "unknown way to send %q%s", s.Send, strict.Suggest(string(s.Send), Deliveries()))
	case s.Piece < 0 || s.Piece > 0 && s.Send != SendPieces:
		return strict.At(node, "`piece` is a positive number, and goes with `send: pieces`")
	case len(s.Expect.Values) > 0 && !runs && s.Key != "enter":
		return strict.At(node, "`expect` goes with `run` or `key: enter`: move it to the step that submits the command")
	case s.Early && !runs:
		return strict.At(node, "`early` goes with `run`")
	}
	return nil
}

// Expect is the truth about a command, as [cast.Expect] describes it.
type Expect struct {
	// Command is the text that `key: enter` submits, where keys have edited the line.
	Command  string  `yaml:"command"`
	Output   *string `yaml:"output"`
	Contains List    `yaml:"contains"`
	Matches  string  `yaml:"matches"`
	Exit     *int    `yaml:"exit"`
	Ran      *bool   `yaml:"ran"`
	Status   string  `yaml:"status"`
	Cwd      string  `yaml:"cwd"`
	Creates  List    `yaml:"creates"`
	Absent   List    `yaml:"absent"`
}

// Statuses lists the values of `status`.
func Statuses() []string { return []string{"finished", "not-run", "unknown", "unfinished"} }

// UnmarshalYAML implements yaml.Unmarshaler.
func (e *Expect) UnmarshalYAML(node *yaml.Node) error {
	type expect Expect
	if node.Kind != yaml.MappingNode {
		return strict.At(node, "`expect` must be keys and values, such as {output: a, exit: 0}")
	}
	if err := strict.Decode(node, (*expect)(e)); err != nil {
		return err
	}
	// Such a key would silently go unjudged.
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[1].Tag == "!!null" {
			return strict.At(pair[0], "%q has no value: leave it out, or write text in quotes ('' for none)", pair[0].Value)
		}
	}
	if e.Status != "" && !slices.Contains(Statuses(), e.Status) {
		return strict.At(node, "unknown status %q%s", e.Status, strict.Suggest(e.Status, Statuses()))
	}
	if e.Status == "not-run" {
		e.Status, e.Ran = "", new(false)
	}
	if _, err := regexp.Compile(e.Matches); err != nil {
		return strict.At(node, "`matches`: %v", err)
	}
	if e.Exit != nil && (e.Ran != nil && !*e.Ran || e.Status == "unknown" || e.Status == "unfinished") {
		return strict.At(node, "a command that did not run, or did not end, has no `exit`")
	}
	for _, file := range slices.Concat(e.Creates, e.Absent) {
		if !filepath.IsLocal(file) {
			return strict.At(node, "the file %q is outside the scratch home: give a path inside it", file)
		}
	}
	return nil
}

var namedKeys = map[string]string{
	"enter": "\r", "tab": "\t", "escape": "\x1b", "backspace": "\x7f", "space": " ", `ctrl-\`: "\x1c",
	"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "home": "\x1b[H", "end": "\x1b[F", "delete": "\x1b[3~",
}

// KeyNames lists the keys that have a name. One character is also a key.
func KeyNames() []string {
	names := slices.Sorted(maps.Keys(namedKeys))
	for letter := 'a'; letter <= 'z'; letter++ {
		names = append(names, "ctrl-"+string(letter))
	}
	return names
}

func keyBytes(name string) (string, bool) {
	if letter, ok := strings.CutPrefix(name, "ctrl-"); ok && len(letter) == 1 && letter >= "a" && letter <= "z" {
		return string(rune(letter[0] - 'a' + 1)), true
	}
	if len([]rune(name)) == 1 {
		return name, true
	}
	keys, ok := namedKeys[name]
	return keys, ok
}
