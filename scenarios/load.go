package scenarios

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/scenarios/strict"
)

// Scenarios reads the scenarios that args name: each is a built-in's name, a
// YAML file or a folder. No args means every built-in one that is not opt-in.
func (c *Catalog) Scenarios(args ...string) ([]*Scenario, error) {
	if len(args) == 0 {
		all, err := c.BuiltinScenarios()
		return slices.DeleteFunc(all, func(s *Scenario) bool { return s.OptIn }), err
	}
	var all []*Scenario
	byName := map[string]*Scenario{}
	for _, arg := range args {
		found, err := c.named(arg)
		if err != nil {
			return nil, err
		}
		for _, s := range found {
			if first := byName[s.Name]; first == nil {
				all, byName[s.Name] = append(all, s), s
			} else if filepath.Clean(first.File) != filepath.Clean(s.File) {
				return nil, fmt.Errorf("%s and %s are both named %q: rename one",
					cmp.Or(first.File, "a built-in scenario"), cmp.Or(s.File, "a built-in scenario"), s.Name)
			}
		}
	}
	return all, nil
}

// BuiltinScenarios reads every built-in scenario, in order of name.
func (c *Catalog) BuiltinScenarios() ([]*Scenario, error) {
	var all []*Scenario
	for _, file := range builtinFiles() {
		s, err := c.builtinScenario(file)
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	slices.SortFunc(all, func(a, b *Scenario) int { return cmp.Compare(a.Name, b.Name) })
	return all, nil
}

// ParseScenario reads a scenario from the contents of the named file.
func (c *Catalog) ParseScenario(file string, data []byte) (*Scenario, error) {
	s := &Scenario{Name: stem(file), File: file}
	if err := strict.Unmarshal(file, data, s); err != nil {
		return nil, err
	}
	if len(s.Steps) == 0 {
		return nil, fmt.Errorf("%s:1: a scenario needs `steps`, such as `steps: [{run: echo a}]`", file)
	}
	for names, line := range s.shellNames {
		if err := c.checkShellNames(names, line); err != nil {
			return nil, inFile(file, err)
		}
	}
	return s, nil
}

// BuiltinNames lists the built-in scenarios without reading them.
func BuiltinNames() (names []string) {
	for _, file := range builtinFiles() {
		names = append(names, stem(file))
	}
	return names
}

func builtinFiles() []string {
	files, _ := fs.Glob(embedded, "builtin/*/*.yaml")
	return files
}

func (c *Catalog) builtinScenario(file string) (*Scenario, error) {
	data, err := embedded.ReadFile(file)
	if err != nil {
		return nil, err
	}
	s, err := c.ParseScenario(file, data)
	if err == nil {
		s.File, s.Kind = "", cmp.Or(s.Kind, path.Base(path.Dir(file)))
	}
	return s, err
}

func (c *Catalog) named(arg string) ([]*Scenario, error) {
	for _, file := range builtinFiles() {
		if stem(file) == arg {
			s, err := c.builtinScenario(file)
			return []*Scenario{s}, err
		}
	}
	if _, err := os.Stat(arg); err != nil && !isYAML(arg) && filepath.Base(arg) == arg {
		return nil, fmt.Errorf("no built-in scenario, file or folder is named %q%s", arg,
			cmp.Or(strict.Suggest(arg, BuiltinNames()), " (`shellac list` shows the built-in ones)"))
	}
	files, err := scenarioFiles(arg)
	if err != nil {
		return nil, err
	}
	var all []*Scenario
	for _, file := range files {
		data, err := strict.ReadFile(file)
		if err != nil {
			return nil, err
		}
		s, err := c.ParseScenario(file, data)
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

// otherYAML names what a suite's folder may hold besides scenarios.
var otherYAML = []string{"shellac.yaml", "known.yaml", "shells", "themes", "integrations", "node_modules"}

func scenarioFiles(root string) ([]string, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, err
	}
	var files []string
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		other := strings.HasPrefix(entry.Name(), ".") || slices.Contains(otherYAML, entry.Name())
		if other && entry.IsDir() {
			return fs.SkipDir
		}
		if !other && !entry.IsDir() && isYAML(name) {
			files = append(files, filepath.Join(root, name))
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no scenario (a .yaml file)", root)
	}
	return files, err
}
