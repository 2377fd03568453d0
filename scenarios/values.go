package scenarios

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/scenarios/strict"
)

// List is a list of strings that may be written as one string.
type List []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*l = List{node.Value}
		return nil
	}
	return strict.Decode(node, (*[]string)(l))
}

// Duration is written as 30s or 2m, or as a number of seconds.
type Duration time.Duration

// UnmarshalYAML implements yaml.Unmarshaler.
func (d *Duration) UnmarshalYAML(node *yaml.Node) error {
	text := node.Value
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed <= 0 {
		return strict.At(node, "%.40q is not a length of time (write it as 30s or 2m)", node.Value)
	}
	*d = Duration(parsed)
	return nil
}

// Size is a terminal size, written as 120x40.
type Size cast.Size

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *Size) UnmarshalYAML(node *yaml.Node) error {
	size, err := cast.ParseSize(node.Value)
	if err != nil {
		return strict.At(node, "%v", err)
	}
	*s = Size(size)
	return nil
}

// anyShell is the key for every shell that has no key of its own.
const anyShell = "default"

// ByShell is a value for all shells, or one for each. A key is a shell's name,
// a family, "default", or several of those with commas between.
type ByShell[T any] struct {
	Values map[string]T
	line   int
}

// For returns the value for a shell: its own, its family's or the default.
func (b ByShell[T]) For(shell *Shell) (value T, ok bool) {
	for _, key := range []string{shell.Name, shell.Family, anyShell} {
		if value, ok = b.Values[key]; ok {
			break
		}
	}
	return value, ok
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (b *ByShell[T]) UnmarshalYAML(node *yaml.Node) error {
	b.line, b.Values = node.Line, map[string]T{}
	if !keyedByShell(node, reflect.TypeFor[T]()) {
		var value T
		err := strict.Decode(node, &value)
		b.Values[anyShell] = value
		return err
	}
	var written map[string]T
	if err := strict.Decode(node, &written); err != nil {
		return err
	}
	for keys, value := range written {
		for key := range strings.SplitSeq(keys, ",") {
			key = strings.TrimSpace(key)
			if _, twice := b.Values[key]; twice {
				return strict.At(node, "the shell %q is given twice", key)
			}
			b.Values[key] = value
		}
	}
	return nil
}

// keyedByShell tells {bash: {exit: 0}} from {exit: 0}, and from a misspelt {exti: 0}.
func keyedByShell(node *yaml.Node, value reflect.Type) bool {
	if node.Kind != yaml.MappingNode || value.Kind() != reflect.Struct {
		return node.Kind == yaml.MappingNode
	}
	keys := strict.Keys(value)
	for pair := range slices.Chunk(node.Content, 2) {
		if kind := pair[1].Kind; !slices.Contains(keys, pair[0].Value) && pair[0].Tag != "!!merge" && (kind == yaml.MappingNode || kind == yaml.AliasNode) {
			return true
		}
	}
	return false
}

// Only lists the shells and families that have a value, unless all have one.
func (b ByShell[T]) Only() []string {
	if _, all := b.Values[anyShell]; all {
		return nil
	}
	return slices.Sorted(maps.Keys(b.Values))
}

// keys returns the shells and families that have a value of their own, and the line that they are on.
func (b ByShell[T]) keys() ([]string, int) {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.Values)), func(name string) bool { return name == anyShell }), b.line
}

// lineOf returns the line of a key in a mapping, or else the mapping's.
func lineOf(node *yaml.Node, key string) int {
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Value == key {
			return pair[0].Line
		}
	}
	return node.Line
}
