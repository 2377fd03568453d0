package launch

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/scenarios"
)

// Choice names one cell, for a command that runs one shell. Each name may be
// the path of a YAML file.
type Choice struct {
	// Shell defaults to the program that $SHELL names, or else to bash.
	Shell string
	// Integration defaults to Shellac's script or, with none, the shell's own marks.
	Integration string
	// Theme may stack several, as a+b.
	Theme string
	// Login starts the shell as a login shell.
	Login bool
	// Catalog defaults to the built-in definitions.
	Catalog *scenarios.Catalog
}

// Cell looks the names up.
func (c Choice) Cell() (scenarios.Cell, error) {
	if c.Catalog == nil {
		c.Catalog = scenarios.NewCatalog()
	}
	shell, err := c.shell()
	if err != nil {
		return scenarios.Cell{}, err
	}
	var stack []*scenarios.Theme
	for name := range strings.SplitSeq(cmp.Or(c.Theme, scenarios.Plain), "+") {
		theme, err := c.Catalog.Themes.Get(name)
		if err != nil {
			return scenarios.Cell{}, err
		}
		stack = append(stack, theme)
	}
	var cell scenarios.Cell
	for _, name := range []string{scenarios.Ours, scenarios.Native} {
		integration, err := c.Catalog.Integrations.Get(cmp.Or(c.Integration, name))
		if err != nil {
			return cell, err
		}
		var exists bool
		if cell, exists = c.Catalog.NewCell(shell, integration, stack); exists {
			cell.Login = cell.Login || c.Login
			return cell, nil
		}
	}
	return cell, fmt.Errorf("%s, the integration %s and the theme %s do not go together (`shellac list` shows which do)",
		shell.Name, cmp.Or(c.Integration, scenarios.Ours), cell.Name.Theme)
}

// Own returns the options that start the shell from an environment and, unless
// a theme is named, with the person's own start-up files.
func (c Choice) Own(env []string) (how Options, err error) {
	if how.Env = env; c.Theme == "" {
		if how.Home, err = os.UserHomeDir(); err != nil {
			err = fmt.Errorf("cannot find your start-up files: %w", err)
		}
	}
	return how, err
}

func (c Choice) shell() (*scenarios.Shell, error) {
	own := os.Getenv("SHELL")
	if _, err := exec.LookPath(own); c.Shell != "" || err != nil || !slices.Contains(c.Catalog.Shells.Names(), filepath.Base(own)) {
		return c.Catalog.Shells.Get(cmp.Or(c.Shell, "bash"))
	}
	known, err := c.Catalog.Shells.Get(filepath.Base(own))
	if err != nil {
		return nil, err
	}
	// Another version may come first on PATH.
	shell, need := *known, known.Needs[scenarios.ShellNeed]
	need.Program, shell.Needs = []string{own}, maps.Clone(known.Needs)
	shell.Needs[scenarios.ShellNeed] = need
	return &shell, nil
}

// Unversioned returns the cell with its shell found and not asked its version,
// unless something depends on that. Asking takes as long as starting the shell.
func Unversioned(cell scenarios.Cell) scenarios.Cell {
	need := cell.Shell.Needs[scenarios.ShellNeed]
	since := func(layer scenarios.Layer) bool { return layer.Since > 0 }
	if need.Version.Prefix != "" || len(need.Within) > 0 || since(cell.Integration) || slices.ContainsFunc(cell.Themes, since) {
		return cell
	}
	paths, _ := places(need, cell.Shell.File)
	if len(paths) > 0 {
		if path, err := exec.LookPath(paths[0]); err == nil {
			need.Found, cell.Shell.Needs = &scenarios.Found{Path: path}, maps.Clone(cell.Shell.Needs)
			cell.Shell.Needs[scenarios.ShellNeed] = need
		}
	}
	return cell
}
