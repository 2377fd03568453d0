package strict

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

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
			if item.Tag == "!!null" {
				return At(item, "an item of %s is empty", what)
			}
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
			merged := t
			if value.Kind == yaml.SequenceNode {
				merged = reflect.SliceOf(t)
			}
			if err := check(value, merged, `"<<"`); err != nil {
				return err
			}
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
