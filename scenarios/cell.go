package scenarios

import (
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/cast"
)

// Cell is one shell × integration × theme, with the setups for that shell
// picked out. It is plain data, and so can be sent to a container.
type Cell struct {
	Name        cast.Cell
	Shell       Shell
	Integration Layer
	// Themes are in the order in which they load.
	Themes []Layer
	Login  bool
}

// Layer is a theme or an integration as one shell gets it.
type Layer struct {
	Definition
	Setup
	// Loaded is a theme's proof that it has loaded.
	Loaded string
}

// NewCell puts an integration and a stack of themes on a shell. It reports
// false for a pair that cannot exist, such as a zsh theme in bash.
func (c *Catalog) NewCell(shell *Shell, integration *Integration, stack []*Theme) (Cell, bool) {
	setup, ok := integration.Shells.For(shell)
	cell := Cell{Shell: *shell, Integration: Layer{Definition: integration.Definition, Setup: setup}}
	var names []string
	for _, theme := range stack {
		names = append(names, theme.Name)
		ok = ok && c.stack(&cell, theme)
	}
	if slices.ContainsFunc(cell.Themes, func(theme Layer) bool { return theme.Bypass }) {
		for i, theme := range cell.Themes {
			if !theme.Bypass {
				cell.Themes[i].Loaded = ""
			}
		}
	}
	cell.Name = cast.Cell{Shell: shell.Name, Integration: integration.Name, Theme: strings.Join(names, "+")}
	return cell, ok
}

func (c *Catalog) stack(cell *Cell, theme *Theme) bool {
	for _, name := range theme.Stack {
		// Loading the theme has checked these names.
		if under, err := c.Themes.builtin(name); err != nil || !c.stack(cell, under) {
			return false
		}
	}
	setup, ok := theme.Shells.For(&cell.Shell)
	cell.Login = cell.Login || theme.Login
	loaded, _ := theme.Loaded.For(&cell.Shell)
	cell.Themes = append(cell.Themes, Layer{Definition: theme.Definition, Setup: setup, Loaded: loaded})
	return ok || len(theme.Shells.Values) == 0 && len(theme.Stack) > 0
}

// Definitions lists the shell, the themes and the integration.
func (c Cell) Definitions() []Definition {
	all := []Definition{c.Shell.Definition}
	for _, theme := range c.Themes {
		all = append(all, theme.Definition)
	}
	return append(all, c.Integration.Definition)
}

// Unmarked returns the cell with the integration "none".
func (c Cell) Unmarked() Cell {
	c.Name.Integration, c.Integration = None, Layer{Definition: Definition{Name: None}}
	return c
}

// Unthemed returns the cell with the theme "plain".
func (c Cell) Unthemed() Cell {
	c.Name.Theme, c.Themes = Plain, nil
	return c
}
