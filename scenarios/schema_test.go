package scenarios_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/shellac-harness/shellac/scenarios"
)

func TestSchemaTakesTheBuiltInsAndRefusesSlips(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("scenario.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text []byte) error {
		var doc any
		if err := yaml.Unmarshal(text, &doc); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(doc)
	}
	files, _ := filepath.Glob("builtin/*/*.yaml")
	if len(files) < 60 {
		t.Fatalf("only %d scenarios", len(files))
	}
	for _, file := range files {
		text, _ := os.ReadFile(file)
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	for _, slip := range []string{"about: x", "steps: [{run: a, expct: {}}]", "steps: [{run: a, expect: {exit: x}}]", "steps: [{run: a, type: b}]", "steps: [key: ctrl]"} {
		if validate([]byte(slip)) == nil {
			t.Errorf("it takes %s", slip)
		}
	}
}

func TestSchemaHasEveryKey(t *testing.T) {
	type object struct{ Properties map[string]any }
	var schema struct {
		object
		Definitions map[string]object
	}
	if err := json.Unmarshal([]byte(scenarios.Schema), &schema); err != nil {
		t.Fatal(err)
	}
	for kind, o := range map[reflect.Type]object{
		reflect.TypeFor[scenarios.Scenario](): schema.object,
		reflect.TypeFor[scenarios.Step]():     schema.Definitions["step"],
		reflect.TypeFor[scenarios.Expect]():   schema.Definitions["expect"],
	} {
		var keys []string
		for field := range kind.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "-" {
				keys = append(keys, key)
			}
		}
		slices.Sort(keys)
		if got := slices.Sorted(maps.Keys(o.Properties)); !slices.Equal(got, keys) {
			t.Errorf("%s has %v, and the schema %v", kind, keys, got)
		}
	}
}
