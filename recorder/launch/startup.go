package launch

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/shellac-harness/shellac/scenarios"
)

// startup gathers what the layers of a cell add to a shell's start. Its first
// error sticks.
type startup struct {
	shell *scenarios.Shell
	// values are what a template's dot holds.
	values map[string]any
	env    map[string]string
	args   []string
	err    error
}

func (s *startup) keep(err error) { s.err = cmp.Or(s.err, err) }

// add applies a layer, whose files go into dir if they are wanted, and returns
// its lines for the start-up file.
func (s *startup) add(layer scenarios.Layer, dir string, withFiles bool) (rc string) {
	d := layer.Definition
	rc = s.expand(d, layer.RC)
	for _, arg := range layer.Args {
		if arg = s.expand(d, arg); arg != "" {
			s.args = append(s.args, arg)
		}
	}
	for name, text := range layer.Files {
		if withFiles {
			s.writeFile(filepath.Join(dir, name), s.expand(d, text))
		}
	}
	// Every template of the layer sees the variables as they were before it.
	env := maps.Clone(s.env)
	for name, value := range layer.Env {
		if env[name] = s.expand(d, value); env[name] == "" {
			delete(env, name)
		}
	}
	s.env = env
	return rc
}

func (s *startup) expand(d scenarios.Definition, text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	t, err := template.New(cmp.Or(d.File, d.Name)).Option("missingkey=error").Funcs(template.FuncMap{
		"quote":  s.shell.Quoted,
		"script": scenarios.Script,
		"env":    func(name string) string { return s.env[name] },
		"read": func(path ...string) (string, error) {
			data, err := os.ReadFile(filepath.Join(path...))
			return string(data), err
		},
	}).Parse(text)
	var out strings.Builder
	if err == nil {
		err = t.Execute(&out, s.values)
	}
	s.keep(err)
	return out.String()
}

// writeRC writes the start-up file. If a theme or scenario has already written
// a file of that name, its text comes after the shell's own lines.
func (s *startup) writeRC(path string, rc []string) {
	if home, _ := s.values["home"].(string); !strings.HasPrefix(filepath.Clean(path), home+string(filepath.Separator)) {
		s.keep(fmt.Errorf("the start-up file %s is outside the scratch home", path))
		return
	}
	written, _ := os.ReadFile(path)
	s.writeFile(path, strings.Join(slices.Insert(rc, 1, string(written)), "\n")+"\n")
}

func (s *startup) writeFile(path, text string) {
	mode := os.FileMode(0o644)
	if strings.HasPrefix(text, "#!") {
		mode = 0o755
	}
	s.keep(os.MkdirAll(filepath.Dir(path), 0o755))
	s.keep(os.WriteFile(path, []byte(text), mode))
}
