package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/shellac-harness/shellac/cast"
)

// grid counts verdicts by cell, to draw a shell × theme table for each integration.
type grid struct {
	shells, integrations, themes []string
	cells                        map[cast.Cell]Tally
}

func (g *grid) add(r Result) {
	if r.Cell == (cast.Cell{}) {
		return
	}
	if g.cells == nil {
		g.cells = map[cast.Cell]Tally{}
	}
	if g.cells[r.Cell] == nil {
		g.cells[r.Cell] = Tally{}
		g.shells, g.integrations, g.themes = with(g.shells, r.Shell), with(g.integrations, r.Integration), with(g.themes, r.Theme)
	}
	g.cells[r.Cell][r.Verdict]++
}

func with(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func (g *grid) draw(out *strings.Builder, c *Console) {
	themeWidth, cellWidth := 0, len("x 100/100")
	for _, name := range slices.Concat(g.themes, g.integrations) {
		themeWidth = max(themeWidth, runewidth.StringWidth(OneLine(name))+2)
	}
	for _, shell := range g.shells {
		cellWidth = max(cellWidth, runewidth.StringWidth(OneLine(shell)))
	}
	for _, integration := range g.integrations {
		out.WriteString("\n" + runewidth.FillRight(OneLine(integration), themeWidth))
		for _, shell := range g.shells {
			out.WriteString(" " + runewidth.FillRight(OneLine(shell), cellWidth))
		}
		out.WriteString("\n")
		for _, theme := range g.themes {
			row, used := runewidth.FillRight("  "+OneLine(theme), themeWidth), false
			for _, shell := range g.shells {
				tally := g.cells[cast.Cell{Shell: shell, Integration: integration, Theme: theme}]
				verdict, summary := tally.summary()
				row, used = row+" "+c.Paint(verdict, runewidth.FillRight(summary, cellWidth)), used || tally != nil
			}
			if used {
				out.WriteString(row + "\n")
			}
		}
	}
	out.WriteString("\n")
}

// summary gives a cell's worst verdict, and how many of its cases passed.
func (t Tally) summary() (Verdict, string) {
	judged := t.Total() - t[Skip]
	score := fmt.Sprintf(" %d/%d", t[Pass], judged)
	switch {
	case t == nil:
		return Skip, "·"
	case judged == 0:
		return Skip, string(Skip)
	case cmp.Or(t[Error], t[Fail], t[Fixed]) > 0:
		return Fail, "✗" + score
	case t[Known] > 0:
		return Known, "~" + score
	}
	return Pass, "✓" + score
}
