// Package launch turns a cell into a command to start: it finds what the cell
// needs, and writes its start-up files into a scratch folder.
package launch

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/shellac-harness/shellac/recorder/scratch"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

// Options say how a cell is started.
type Options struct {
	// Plan gives the start-up lines, files, variables and needs of a scenario.
	Plan scenarios.Plan
	// Home, if given, is an existing home whose own start-up files are used.
	// Nothing is written there, so no theme or start-up line applies.
	Home string
	// Copy says that Home is a copy, to which the shell's files and the integration's lines may be added.
	Copy bool
	// Env, if not nil, is the environment to start from, in place of a clean one.
	// What the shell starts is then the person's own, and may outlive it.
	Env []string
}

// Launch is a shell that is ready to start.
type Launch struct {
	terminal.Command
	// Unintegrated is Env without the integration's variables.
	Unintegrated []string
	Home         string
	Nonce        string
	Versions     map[string]string
	// Scratch holds the integration's files and, unless one was given, the home.
	Scratch *scratch.Folder
}

// Close removes the scratch folder.
func (l *Launch) Close() error { return l.Scratch.Remove() }

// Installed finds all that a cell needs, by the name of the need, and gives
// each version by the name of the tool. Its error is a [*MissingError].
func Installed(cell scenarios.Cell) (paths, versions map[string]string, err error) {
	paths, versions = map[string]string{}, map[string]string{}
	for _, d := range cell.Definitions() {
		for _, name := range slices.Sorted(maps.Keys(d.Needs)) {
			found, err := Find(d, name)
			if err != nil {
				return nil, nil, err
			}
			if paths[name] = found.Path; name == scenarios.ShellNeed {
				name = cell.Shell.Family
			}
			versions[name] = found.Version
		}
	}
	version := versions[cell.Shell.Family]
	major, _ := strconv.Atoi(strings.Split(version, ".")[0])
	for _, layer := range append(slices.Clip(cell.Themes), cell.Integration) {
		if major < layer.Since {
			return nil, nil, &MissingError{Why: fmt.Sprintf("%s needs %s %d or later, and this is %s", layer.Name, cell.Shell.Family, layer.Since, version)}
		}
	}
	return paths, versions, nil
}

// Prepare writes a cell's files, and returns the command that starts it.
func Prepare(cell scenarios.Cell, options Options) (*Launch, error) {
	paths, versions, err := Installed(cell)
	if err != nil {
		return nil, err
	}
	for _, program := range options.Plan.Needs {
		if paths["program "+program], err = exec.LookPath(program); err != nil {
			return nil, &MissingError{Why: fmt.Sprintf("%s needs %s, which is not on PATH", options.Plan.Name, program)}
		}
	}
	folder, err := scratch.New()
	if err != nil {
		return nil, err
	}
	l := &Launch{Home: cmp.Or(options.Home, filepath.Join(folder.Path, "home")), Nonce: rand.Text(), Versions: versions, Scratch: folder}
	if err := l.write(cell, options, paths); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

func (l *Launch) write(cell scenarios.Cell, options Options, paths map[string]string) error {
	dir := filepath.Join(l.Scratch.Path, "integration")
	s := &startup{shell: &cell.Shell, env: l.baseEnv(options, paths), values: map[string]any{
		"home": l.Home, "dir": dir, "nonce": l.Nonce, "login": options.Plan.Login || cell.Login,
	}}
	for name, path := range paths {
		s.values[name] = path
	}
	scratchHome := options.Home == ""
	first := []string{s.add(scenarios.Layer{Definition: cell.Shell.Definition, Setup: cell.Shell.Setup}, l.Home, scratchHome)}
	var themes, bypass []string
	for _, layer := range cell.Themes {
		if lines := s.add(layer, l.Home, scratchHome); layer.Bypass {
			bypass = append(bypass, lines)
		} else {
			themes = append(themes, lines)
		}
	}
	maps.Copy(s.env, options.Plan.Env)
	// The integration may move ZDOTDIR, so the start-up file is placed first.
	rcFile := s.expand(cell.Shell.Definition, cell.Shell.RCFile)
	if len(cell.Integration.Args) > 0 {
		s.args = nil
	}
	l.Unintegrated = entries(s.env)
	sourcing := s.add(cell.Integration, dir, true)
	essential := []string{options.Plan.RC, sourcing}
	rc := slices.Concat(first, themes, essential, []string{cell.Shell.BindAddLine})
	if len(bypass) > 0 {
		rc = slices.Concat(first, essential, bypass, themes)
	}
	if scratchHome {
		s.keep(os.MkdirAll(l.Home, 0o700))
		for name, text := range options.Plan.Files {
			s.writeFile(filepath.Join(l.Home, name), text)
		}
		if rcFile != "" {
			s.writeRC(rcFile, rc)
		}
	} else if options.Copy {
		for name, text := range cell.Shell.Setup.Files {
			if _, err := os.Lstat(filepath.Join(l.Home, name)); err != nil {
				s.writeFile(filepath.Join(l.Home, name), text)
			}
		}
		if sourcing != "" && rcFile != "" {
			s.writeRC(rcFile, []string{"", sourcing})
		}
	}
	if options.Env == nil {
		s.keep(os.Mkdir(l.tempDir(), 0o700))
	}
	// A scenario may pose as another terminal, whatever the integration says it is.
	if program, ok := options.Plan.Env["TERM_PROGRAM"]; ok {
		s.env["TERM_PROGRAM"] = program
	}
	l.Argv, l.Dir = append([]string{paths[scenarios.ShellNeed]}, s.args...), l.Home
	l.Env = entries(s.env)
	return s.err
}

func entries(env map[string]string) (list []string) {
	for _, name := range slices.Sorted(maps.Keys(env)) {
		list = append(list, name+"="+env[name])
	}
	return list
}

func (l *Launch) tempDir() string { return filepath.Join(l.Scratch.Path, "tmp") }

func (l *Launch) baseEnv(options Options, paths map[string]string) map[string]string {
	entries := options.Env
	if entries == nil {
		locale := "C.UTF-8"
		if runtime.GOOS == "darwin" {
			locale = "en_US.UTF-8"
		}
		entries = []string{"USER=dev", "LOGNAME=dev", "LANG=" + locale, "PATH=" + cleanPath(paths), "TMPDIR=" + l.tempDir(), l.Scratch.Tag()}
	}
	env := map[string]string{}
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	// The size is the terminal's to tell.
	maps.DeleteFunc(env, func(name, _ string) bool { return name == "COLUMNS" || name == "LINES" })
	if options.Home == "" {
		// These would lead the shell from the scratch home back to the person's files.
		maps.DeleteFunc(env, func(name, _ string) bool {
			return name == "ZDOTDIR" || name == "HISTFILE" || strings.HasPrefix(name, "XDG_") && strings.HasSuffix(name, "_HOME")
		})
	}
	env["HOME"], env["SHELL"], env["TERM"] = l.Home, paths[scenarios.ShellNeed], "xterm-256color"
	return env
}

// cleanPath is the system's PATH, after the folders of the cell's own programs.
func cleanPath(paths map[string]string) string {
	system := []string{"/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"}
	var dirs []string
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		dir := filepath.Dir(paths[name])
		if _, err := exec.LookPath(paths[name]); err == nil && !slices.Contains(system, dir) && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return strings.Join(append(dirs, system...), string(filepath.ListSeparator))
}
