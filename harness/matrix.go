package harness

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/scenarios"
)

// all stands for every definition of a kind that is not opt-in.
const all = "all"

// matrix is the cells that a run's flags ask for.
type matrix struct {
	cells []scenarios.Cell
	// named holds the definitions that the user asked for by name. If one is
	// missing that is an error, and not a skip.
	named map[string]bool
}

func planMatrix(c *scenarios.Catalog, s Settings) (matrix, error) {
	m := matrix{named: map[string]bool{}}
	shells, err := pick(m, &c.Shells, s.Shells, scenarios.DefaultShells())
	if err != nil {
		return m, err
	}
	integrations, err := pick(m, &c.Integrations, s.Integrations, []string{scenarios.Ours, scenarios.Native})
	if err != nil {
		return m, err
	}
	stacks, err := m.pickStacks(c, s.Themes)
	if err != nil {
		return m, err
	}
	for _, shell := range shells {
		for _, stack := range stacks {
			for _, integration := range integrations {
				cell, exists := c.NewCell(shell, integration, stack)
				if exists && !slices.ContainsFunc(m.cells, func(other scenarios.Cell) bool { return other.Name == cell.Name }) {
					m.cells = append(m.cells, cell)
				}
				if exists && len(s.Integrations) == 0 {
					break // By default a shell gets our script or, if there is none, its own marks.
				}
			}
		}
	}
	if len(m.cells) == 0 {
		return m, errors.New("none of these shells, integrations and themes go together (`shellac list` shows which do)")
	}
	return m, nil
}

// pick resolves a flag's comma list.
func pick[T any, P scenarios.Defined[T]](m matrix, shelf *scenarios.Shelf[T, P], names, byDefault []string) (picked []P, _ error) {
	if len(names) == 0 {
		return getAll(shelf.Get, byDefault)
	}
	for _, name := range splitList(names) {
		if name == all {
			every, err := getAll(shelf.Get, shelf.Names())
			if err != nil {
				return nil, err
			}
			picked = append(picked, slices.DeleteFunc(every, func(d P) bool { return d.Common().OptIn })...)
			continue
		}
		d, err := shelf.Get(name)
		if err != nil {
			return nil, err
		}
		picked, m.named[d.Common().Name] = append(picked, d), true
	}
	return picked, nil
}

func splitList(values []string) (names []string) {
	for name := range strings.SplitSeq(strings.Join(values, ","), ",") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// pickStacks resolves themes, where a+b stacks two and all+b puts b on each.
func (m matrix) pickStacks(c *scenarios.Catalog, names []string) (stacks [][]*scenarios.Theme, _ error) {
	if len(names) == 0 {
		names = []string{scenarios.Plain}
	}
	for _, name := range splitList(names) {
		grown := [][]*scenarios.Theme{nil}
		for part := range strings.SplitSeq(name, "+") {
			themes, err := pick(m, &c.Themes, []string{part}, nil)
			if err != nil {
				return nil, err
			}
			var next [][]*scenarios.Theme
			for _, stack := range grown {
				for _, theme := range themes {
					next = append(next, append(slices.Clip(stack), theme))
					for _, under := range theme.Stack {
						m.named[under] = m.named[under] || m.named[theme.Name]
					}
				}
			}
			grown = next
		}
		stacks = append(stacks, grown...)
	}
	return stacks, nil
}

// Cell returns the one cell that the settings name, for a command that runs one shell.
func (s Settings) Cell() (scenarios.Cell, error) {
	c, err := s.Catalog()
	if err != nil {
		return scenarios.Cell{}, err
	}
	m, err := planMatrix(c, s)
	if err != nil {
		return scenarios.Cell{}, err
	}
	if len(m.cells) > 1 {
		return scenarios.Cell{}, fmt.Errorf("this takes one shell, integration and theme, and the flags name %d cells", len(m.cells))
	}
	return m.cells[0], nil
}

// cellFlags are the flags that pick one cell again.
func cellFlags(cell scenarios.Cell) []string {
	themes := strings.Split(cell.Name.Theme, "+")
	for _, layer := range cell.Themes {
		if i := slices.Index(themes, layer.Name); i >= 0 {
			themes[i] = cmp.Or(layer.File, layer.Name)
		}
	}
	return []string{
		"--shell", cmp.Or(cell.Shell.File, cell.Shell.Name),
		"--integration", cmp.Or(cell.Integration.File, cell.Integration.Name),
		"--theme", strings.Join(themes, "+"),
	}
}

func parseShard(flag string) (index, count int, _ error) {
	if _, err := fmt.Sscanf(flag+"\n", "%d/%d\n", &index, &count); err != nil || index < 1 || index > count {
		return 0, 0, fmt.Errorf("--shard %q: write it as I/N, from 1/N to N/N", flag)
	}
	return index, count, nil
}

// shard keeps the Ith of every N items, for --shard I/N. As every worker plans
// the same list, the shards together hold each item once.
func shard[T any](items []T, flag string) ([]T, error) {
	if flag == "" {
		return items, nil
	}
	index, count, err := parseShard(flag)
	if err != nil {
		return nil, err
	}
	var kept []T
	for i := index - 1; i < len(items); i += count {
		kept = append(kept, items[i])
	}
	if len(kept) == 0 && len(items) > 0 {
		return nil, fmt.Errorf("--shard %s is empty, as there are only %d cases: use fewer shards", flag, len(items))
	}
	return kept, nil
}
