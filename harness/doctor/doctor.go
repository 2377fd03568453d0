// Package doctor checks a person's own set-up, and names the line that breaks it.
//
// It runs a few probes in their shell, in a copy of their home. What also fails
// with no start-up files is the script's doing. For any other fault it leaves
// blocks out of the copies until it has the smallest that brings the fault on.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/shell"

	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/scratch"
	"github.com/shellac-harness/shellac/scenarios"
)

// Params say whose set-up is checked.
type Params struct {
	Cell scenarios.Cell
	Home string
	Env  []string
	// Timeout is the time that the start-up files may add to the shell's start,
	// and to each probe.
	Timeout time.Duration
	// Progress is called with the number of each trial, as it starts.
	Progress func(trial int)
}

type doctor struct {
	Params
	dialect
	ctx     context.Context
	scratch *scratch.Folder
	home    *shadow
	job     recorder.Job
	// roots are the files that the shell itself reads, in order.
	roots []block
	// changed holds the copies that a trial may have changed, and entered those
	// in which the search has found a line that leads on.
	changed, entered map[*script]bool
	// bare is the outcome with no start-up files, and last that of the last trial.
	bare, last outcome
	Trials     int
	// err is the first that kept a trial from being run.
	err error
}

// Examine checks a set-up.
func Examine(ctx context.Context, p Params) (_ *Diagnosis, err error) {
	d := &doctor{Params: p, ctx: ctx, dialect: dialectOf(p.Cell.Shell.Family), changed: map[*script]bool{}, entered: map[*script]bool{}}
	if d.scratch, err = scratch.New(); err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, d.scratch.Remove()) }()
	if err := d.prepare(); err != nil {
		return nil, err
	}
	d.allow(scenarios.DefaultTimeout, scenarios.DefaultTimeout)
	d.bare = d.probe(d.roots)
	d.allow((d.bare.ready + p.Timeout).Round(100*time.Millisecond), p.Timeout)
	theirs := d.probe(nil)
	if slices.ContainsFunc(d.own(theirs), isStuck) {
		theirs = d.probe(nil) // The first start in a new home may fill caches.
	}
	diagnosis := d.diagnose(theirs)
	if len(d.own(theirs)) > 0 {
		found, sound := d.causes()
		diagnosis.Causes, diagnosis.Mended = d.explain(found, sound), sound
	}
	diagnosis.Trials = d.Trials
	return diagnosis, d.err
}

// prepare copies the home, and finds the start-up files in the copy.
func (d *doctor) prepare() (err error) {
	home, err := filepath.EvalSymlinks(d.Home)
	if err != nil || home == "/" {
		return fmt.Errorf("cannot find your start-up files: HOME is %q, which is no home folder", d.Home)
	}
	env := map[string]string{}
	for _, entry := range d.Env {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = strings.Replace(value, d.Home, home, 1)
	}
	// In VS Code's own terminal, ZDOTDIR may still be the editor's.
	env["ZDOTDIR"] = cmp.Or(env["USER_ZDOTDIR"], env["ZDOTDIR"])
	var folders []string
	names := []string{d.Cell.Shell.Family, "powershell", "nushell", "bin"}
	for _, name := range []string{"ZDOTDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		if dir := env[name]; filepath.IsAbs(dir) {
			folders, names = append(folders, filepath.Clean(dir)), append(names, strings.Split(dir, "/")...)
		}
	}
	if d.home, err = newShadow(filepath.Join(d.scratch.Path, "root"), home, folders, names); err != nil {
		return fmt.Errorf("cannot copy your start-up files: %w", err)
	}
	scenario, err := scenarios.NewCatalog().ParseScenario("probes.yaml", probes)
	if err != nil {
		return err
	}
	d.job = recorder.Job{Cell: d.Cell, Plan: scenario.Plan(&d.Cell.Shell, 0), Home: d.home.path(home), Env: d.environment(env)}
	for _, pattern := range d.Cell.Shell.StartUp {
		pattern, err := shell.Expand(strings.ReplaceAll(pattern, "~", "$HOME"), func(name string) string {
			if name == "HOME" {
				return d.job.Home
			}
			return d.home.relocate(env[name])
		})
		if err != nil {
			return fmt.Errorf("the start_up of %s: %w", d.Cell.Shell.Name, err)
		}
		for _, root := range d.home.find(pattern) {
			if !d.changed[root] {
				d.roots, d.changed[root] = append(d.roots, whole(root)), true
			}
		}
	}
	return nil
}

// environment is the person's, with its paths in the copy, and with nothing of
// the terminal that the doctor was started in.
func (d *doctor) environment(env map[string]string) []string {
	// A start-up file that attaches to a multiplexer must not reach the person's sessions.
	own := d.scratch.Path
	entries := []string{"TMUX_TMPDIR=" + own, "SCREENDIR=" + own, "ZELLIJ_SOCKET_DIR=" + own, d.scratch.Tag()}
	skipped := strings.Fields("USER_ZDOTDIR TERM_PROGRAM TERM_PROGRAM_VERSION PROMPT_COMMAND PS0 PS1 PWD OLDPWD SHLVL TMUX TMUX_TMPDIR STY SCREENDIR ZELLIJ ZELLIJ_SOCKET_DIR SHELLAC_SCRATCH")
	for name, value := range env {
		switch {
		case value == "" || slices.Contains(skipped, name) || strings.HasPrefix(name, "VSCODE_"):
		case name == "HISTFILE" && !within(value, d.home.home):
			entries = append(entries, name+"="+filepath.Join(own, "history"))
		case strings.HasSuffix(name, "PATH") || name == "TMPDIR":
			entries = append(entries, name+"="+value)
		default:
			entries = append(entries, name+"="+d.home.relocate(value))
		}
	}
	return append(entries, "DISABLE_AUTO_UPDATE=true", "LANG="+cmp.Or(os.Getenv("LANG"), "C.UTF-8"))
}
