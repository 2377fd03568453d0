package launch_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/shelltest"
	"github.com/shellac-harness/shellac/scenarios"
)

func prepare(t *testing.T, cell scenarios.Cell, options launch.Options) *launch.Launch {
	t.Helper()
	l, err := launch.Prepare(cell, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func TestNothingOfThePersonReachesAScratchHome(t *testing.T) {
	t.Setenv("API_TOKEN", "private")
	t.Setenv("ZDOTDIR", "/private")
	l := prepare(t, shelltest.Cell(t, "bash", "shellac", "plain"), launch.Options{})
	if env := strings.Join(l.Env, "\n"); strings.Contains(env, "=private") || strings.Contains(env, "ZDOTDIR") || !slices.Contains(l.Env, "HOME="+l.Home) {
		t.Errorf("the environment is:\n%s", env)
	}
}

func TestAPersonsHomeIsLeftAlone(t *testing.T) {
	home := t.TempDir()
	prepare(t, shelltest.Cell(t, "bash", "shellac", "slow-start"), launch.Options{Home: home, Plan: scenarios.Plan{Files: map[string]string{"a": "b"}}})
	if written, _ := os.ReadDir(home); len(written) > 0 {
		t.Errorf("the home holds %v", written)
	}
}

func TestOrderOfStartUpLines(t *testing.T) {
	for theme, want := range map[string][]string{
		"slow-start":              {"PS1=", "Loading", "the scenario's", "the integration's"},
		"slow-start+early-return": {"PS1=", "the scenario's", "the integration's", "RETURNED_EARLY", "Loading"},
	} {
		cell := shelltest.Cell(t, "bash", "none", theme)
		cell.Integration.RC = "# the integration's"
		l := prepare(t, cell, launch.Options{Plan: scenarios.Plan{RC: "# the scenario's"}})
		rc, _ := os.ReadFile(filepath.Join(l.Home, ".bashrc"))
		rest := string(rc)
		for _, text := range want {
			var found bool
			if _, rest, found = strings.Cut(rest, text); !found {
				t.Fatalf("%s: want %q in this order in:\n%s", theme, want, rc)
			}
		}
	}
}

func TestFind(t *testing.T) {
	shelltest.Cell(t, "bash", "none", "plain") // The programs below are shell scripts.
	root := t.TempDir()
	for name, text := range map[string]string{
		"old/bin/tool":        "#!/bin/sh\necho tool 3.6.0",
		"new/bin/tool":        "#!/bin/sh\necho tool 4.1",
		"new/bin/unversioned": "#!/bin/sh\necho 0.0.0-dev",
		"new/bin/broken":      "#!/bin/sh\nexit 1",
		"new/share/theme/v":   "VERSION=1.2",
	} {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", root+"/old/bin:"+root+"/new/bin")
	t.Setenv("THEME_HOME", root+"/nowhere")
	type list = scenarios.List
	asked := scenarios.Version{Args: list{"-v"}}
	for _, c := range []struct {
		need scenarios.Need
		want string
	}{
		{scenarios.Need{Program: list{"tool"}, Version: asked}, "/old/bin/tool 3.6.0"},
		{scenarios.Need{Program: list{"tool"}, Version: scenarios.Version{Args: asked.Args, Prefix: "4."}}, "/new/bin/tool 4.1"},
		{scenarios.Need{Program: list{"tool"}, Version: scenarios.Version{Args: asked.Args, Prefix: "5."}}, "found only version 3.6.0"},
		{scenarios.Need{Program: list{"unversioned"}, Version: asked}, "/new/bin/unversioned sha256:"},
		{scenarios.Need{Program: list{"broken"}, Version: asked}, "which does not run"},
		{scenarios.Need{Program: list{"absent"}, Apt: "pkg"}, "there is no absent on PATH (Debian's package is pkg)"},
		{scenarios.Need{Path: list{"share/theme"}, Version: scenarios.Version{File: "v", Match: `=(.*)`}}, "/new/share/theme 1.2"},
		{scenarios.Need{Path: list{"./new/share/theme/v"}}, "/new/share/theme/v sha256:"},
		{scenarios.Need{Env: list{"THEME_HOME"}, Path: list{"share/theme"}}, "/nowhere, which THEME_HOME names"},
	} {
		found, err := launch.Find(scenarios.Definition{Name: "mine", File: root + "/mine.yaml", Needs: map[string]scenarios.Need{"it": c.need}}, "it")
		got := found.Path + " " + found.Version
		if missing, ok := errors.AsType[*launch.MissingError](err); ok {
			got = missing.Why
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q in it", got, c.want)
		}
	}
}

func TestOnlyTheFoldersMarkLosesTheHostname(t *testing.T) {
	name, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	const stream = "\x1b]7;file://HOST/tmp\a\x1b]7;kitty-shell-cwd://HOST/tmp\a"
	printed := "file://" + name + "/tmp"
	got := launch.HideHostname()([]byte(strings.ReplaceAll(stream, "HOST", name) + printed))
	if want := strings.ReplaceAll(stream, "HOST", launch.Hostname) + printed; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
