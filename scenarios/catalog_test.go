package scenarios_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/scenarios"
)

func TestBuiltinScenarios(t *testing.T) {
	c := scenarios.NewCatalog()
	seen := map[string]bool{}
	for _, s := range must(c.BuiltinScenarios()) {
		if seen[s.Name] || s.About == "" || s.Source != "" && !strings.HasPrefix(s.Source, "https://") {
			t.Errorf("%s needs a name of its own, an `about`, and an address for its `source`", s.Name)
		}
		seen[s.Name] = true
		if !slices.ContainsFunc(c.Shells.Names(), func(name string) bool {
			shell := must(c.Shells.Get(name))
			return s.Fits(shell) && len(s.Plan(shell, 0).Truth()) > 0
		}) {
			t.Errorf("%s submits no command in any shell", s.Name)
		}
	}
	if slices.ContainsFunc(must(c.Scenarios()), func(s *scenarios.Scenario) bool { return s.Name == "huge-output" }) {
		t.Error("huge-output runs without being named")
	}
}

func TestBuiltinThemesProveThatTheyLoaded(t *testing.T) {
	c := scenarios.NewCatalog()
	none := must(c.Integrations.Get(scenarios.None))
	for _, name := range c.Themes.Names() {
		for _, shell := range c.Shells.Names() {
			cell, exists := c.NewCell(must(c.Shells.Get(shell)), none, []*scenarios.Theme{must(c.Themes.Get(name))})
			if exists && name != scenarios.Plain && cell.Themes[len(cell.Themes)-1].Loaded == "" {
				t.Errorf("%s has no `loaded` for %s", name, shell)
			}
		}
	}
}

func TestPairsThatCannotExist(t *testing.T) {
	c := scenarios.NewCatalog()
	for name, want := range map[string]bool{
		"zsh/shellac/crowded": true, "bash/shellac/crowded": false, "bash/shellac/powerlevel10k-marks": false,
		"nu/native/starship": true, "nu/shellac/plain": false, "pwsh/kitty/plain": false, "fish3/vscode-sourced/login": true,
	} {
		part := strings.Split(name, "/")
		_, exists := c.NewCell(must(c.Shells.Get(part[0])), must(c.Integrations.Get(part[1])), []*scenarios.Theme{must(c.Themes.Get(part[2]))})
		if exists != want {
			t.Errorf("%s exists: %v, want %v", name, exists, want)
		}
	}
}

func TestOneFileAddsAShell(t *testing.T) {
	c := scenarios.NewCatalog()
	dir := write(t, map[string]string{"old-bash.yaml": "like: bash\nneeds: {shell: {program: bash3}}"})
	must(c.Shells.Get(filepath.Join(dir, "old-bash.yaml")))
	shell := must(c.Shells.Get("old-bash"))
	if shell.Family != "bash" || shell.RCFile == "" || shell.Needs[scenarios.ShellNeed].Program[0] != "bash3" {
		t.Errorf("the shell is %+v, want bash with a program of its own", shell)
	}
	must(c.ParseScenario("s.yaml", []byte(oneStep+"shells: old-bash")))
}

func TestMistakesInDefinitions(t *testing.T) {
	c := scenarios.NewCatalog()
	get := map[string]func(string) error{
		"shell":       func(file string) error { _, err := c.Shells.Get(file); return err },
		"theme":       func(file string) error { _, err := c.Themes.Get(file); return err },
		"integration": func(file string) error { _, err := c.Integrations.Get(file); return err },
	}
	for _, bad := range []struct{ kind, yaml, want string }{
		{"shell", "about: x", "d.yaml: a shell needs a program"},
		{"shell", "like: bsh", `unknown shell "bsh" (did you mean "bash"?)`},
		{"shell", "like: bash\nquote: posx", `unknown way to quote "posx"`},
		{"shell", "needs:\n  shell: {programme: x}", `d.yaml:2: unknown key "programme" (did you mean "program"?)`},
		{"theme", "about: x", "a theme needs `shells`"},
		{"theme", "stack: starshp", `(did you mean "starship"?)`},
		{"theme", "shells:\n  zhs: {rc: x}", `d.yaml:2: unknown shell "zhs"`},
		{"theme", "shells:\n  zsh: {files: {../x: y}}", `d.yaml:2: the file "../x" is outside`},
		{"theme", "name: a+b\nstack: plain", `the name "a+b"`},
		{"integration", "shells:\n  bash: {rcs: x}", `d.yaml:2: unknown key "rcs" (did you mean "rc"?)`},
		{"integration", "like: vscode", "an integration needs `shells`"},
	} {
		wantError(t, get[bad.kind](filepath.Join(write(t, map[string]string{"d.yaml": bad.yaml}), "d.yaml")), bad.want)
	}
}
