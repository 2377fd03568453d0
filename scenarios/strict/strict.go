// Package strict decodes YAML that people write, with errors that name the
// file, the line and the likely key.
package strict

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"
)

// Limits on one file. The second counts the values with every alias expanded.
const (
	MaxBytes = 16 << 20
	MaxNodes = 1_000_000
)

// Error is a mistake at one line of a file. Whoever decodes the file fills in File.
type Error struct {
	File string
	Line int
	Text string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Text) }

// At returns an error at a node's line.
func At(node *yaml.Node, format string, args ...any) error {
	return &Error{Line: node.Line, Text: fmt.Sprintf(format, args...)}
}

// ReadFile reads a file that is within [MaxBytes].
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, MaxBytes>>20)
	}
	return data, err
}

// Unmarshal decodes the one document in data into out, which an empty file
// leaves as it is. Every error is an [*Error].
func Unmarshal(file string, data []byte, out any) error {
	err := unmarshal(data, out)
	if err == nil {
		return nil
	}
	var placed *Error
	if !errors.As(err, &placed) {
		placed = &Error{Line: 1, Text: strings.TrimPrefix(err.Error(), "yaml: ")}
		if m := regexp.MustCompile(`line (\d+): (.*)`).FindStringSubmatch(placed.Text); m != nil {
			placed.Line, _ = strconv.Atoi(m[1])
			placed.Text = m[2]
		}
	}
	placed.File = file
	return placed
}

func unmarshal(data []byte, out any) error {
	var doc, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return err
	}
	if err := decoder.Decode(&second); err == nil && second.Content[0].Tag != "!!null" {
		return At(&second, "a second document starts here: give it a file of its own")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if expandedSize(&doc, map[*yaml.Node]int{}) > MaxNodes {
		return At(&doc, "with its aliases expanded the file holds more than the limit of %d values", MaxNodes)
	}
	return Decode(doc.Content[0], out)
}

// expandedSize counts a node's values, or gives more than MaxNodes for a node
// that holds itself.
func expandedSize(node *yaml.Node, anchors map[*yaml.Node]int) int {
	if node.Alias != nil {
		return anchors[node.Alias]
	}
	if node.Anchor != "" {
		anchors[node] = MaxNodes + 1
	}
	size := 1
	for _, child := range node.Content {
		size = min(size+expandedSize(child, anchors), MaxNodes+1)
	}
	if node.Anchor != "" {
		anchors[node] = size
	}
	return size
}

// Decode is node.Decode for UnmarshalYAML methods: it first checks every key
// and type against out.
func Decode(node *yaml.Node, out any) error {
	if err := check(node, reflect.TypeOf(out), "the value"); err != nil {
		return err
	}
	return node.Decode(out)
}

func check(node *yaml.Node, t reflect.Type, what string) error {
	if node.Alias != nil {
		node = node.Alias
	}
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if node.Tag == "!!null" || reflect.PointerTo(t).Implements(reflect.TypeFor[yaml.Unmarshaler]()) {
		return nil
	}
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		if node.Kind != yaml.MappingNode {
			return mismatch(node, what, "keys and values")
		}
		return checkKeys(node, t)
	case reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return mismatch(node, what, "a list")
		}
		for _, item := range node.Content {
			if err := check(item, t.Elem(), "an item of "+what); err != nil {
				return err
			}
		}
	case reflect.String:
		if node.Kind != yaml.ScalarNode {
			return mismatch(node, what, "text (put it in quotes)")
		}
	case reflect.Bool:
		if node.Decode(new(bool)) != nil {
			return mismatch(node, what, "true or false")
		}
	case reflect.Int:
		if node.Tag != "!!int" {
			return mismatch(node, what, "a whole number")
		}
	}
	return nil
}

func checkKeys(node *yaml.Node, t reflect.Type) error {
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		if key.Tag == "!!merge" {
			continue
		}
		var valueType reflect.Type
		if t.Kind() == reflect.Map {
			valueType = t.Elem()
		} else if keys, types := fields(t); slices.Contains(keys, key.Value) {
			valueType = types[slices.Index(keys, key.Value)]
		} else {
			return At(key, "unknown key %q%s", key.Value, Suggest(key.Value, keys))
		}
		if err := check(value, valueType, strconv.Quote(key.Value)); err != nil {
			return err
		}
	}
	return nil
}

// Keys lists the YAML keys of a struct type.
func Keys(t reflect.Type) []string {
	keys, _ := fields(t)
	return keys
}

func fields(t reflect.Type) (keys []string, types []reflect.Type) {
	for field := range t.Fields() {
		switch key, flags, _ := strings.Cut(field.Tag.Get("yaml"), ","); {
		case flags == "inline":
			innerKeys, innerTypes := fields(field.Type)
			keys, types = append(keys, innerKeys...), append(types, innerTypes...)
		case key != "" && key != "-":
			keys, types = append(keys, key), append(types, field.Type)
		}
	}
	return keys, types
}

func mismatch(node *yaml.Node, what, want string) error {
	got := map[yaml.Kind]string{yaml.MappingNode: "keys and values", yaml.SequenceNode: "a list"}[node.Kind]
	if got == "" {
		got = fmt.Sprintf("%.40q", node.Value)
	}
	return At(node, "%s must be %s, not %s", what, want, got)
}

// Suggest returns the end of a message about an unknown name: the choice that
// is likely meant or, if none is and they are few, all of them.
func Suggest(name string, choices []string) string {
	best, bestDistance := "", max(len(name)/3, 2)+1
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(strings.ToLower(name[:min(len(name), 100)]), choice)
		if len(name) > 2 && (strings.HasPrefix(choice, name) || strings.HasPrefix(name, choice)) {
			distance = min(distance, 2)
		}
		if distance < bestDistance {
			best, bestDistance = choice, distance
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf(" (did you mean %q?)", best)
	case len(choices) > 0 && len(choices) <= 16:
		return " (use one of " + strings.Join(choices, ", ") + ")"
	}
	return ""
}
