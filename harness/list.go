package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/scenarios"
	"github.com/shellac-harness/shellac/scenarios/strict"
)

// ListKinds are the kinds of thing that [List] shows.
func ListKinds() []string { return []string{"shells", "integrations", "themes", "scenarios"} }

// listing is one thing that a run can name.
type listing struct {
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	About     string `json:"about"`
	Available bool   `json:"available"`
	// Reason says why it is not available.
	Reason   string            `json:"reason,omitempty"`
	Versions map[string]string `json:"versions,omitempty"`
	// Shells lists the shells that it is for, if not all.
	Shells []string `json:"shells,omitempty"`
	OptIn  bool     `json:"opt_in,omitempty"`
	Source string   `json:"source,omitempty"`
}

// List prints what is available on this machine and why the rest is not, for
// the given kinds or for all.
func List(o Options, kinds []string) error {
	c, err := o.Catalog()
	if err != nil {
		return err
	}
	if len(kinds) == 0 {
		kinds = ListKinds()
	}
	table, encoder := tabwriter.NewWriter(o.Stdout, 0, 0, 2, ' ', 0), json.NewEncoder(o.Stdout)
	for _, kind := range kinds {
		listings, err := listKind(c, kind)
		if err != nil {
			return err
		}
		if !o.JSON {
			fmt.Fprintf(table, "%s:\n", kind)
		}
		for _, l := range listings {
			if l.Kind = strings.TrimSuffix(kind, "s"); !o.JSON {
				fmt.Fprintf(table, "  %s\t%s\n", l.Name, report.OneLine(l.summary()))
			} else if err := encoder.Encode(l); err != nil {
				return err
			}
		}
	}
	return table.Flush()
}

func listKind(c *scenarios.Catalog, kind string) (listings []listing, _ error) {
	switch kind {
	case "shells":
		return listShelf(&c.Shells, func(*scenarios.Shell) []string { return nil })
	case "integrations":
		return listShelf(&c.Integrations, func(i *scenarios.Integration) []string { return i.Shells.Only() })
	case "themes":
		return listShelf(&c.Themes, func(t *scenarios.Theme) []string { return t.Shells.Only() })
	case "scenarios":
		suite, err := c.BuiltinScenarios()
		for _, s := range suite {
			listings = append(listings, listing{Name: s.Name, About: s.About, Available: true, Shells: s.Shells, OptIn: s.OptIn, Source: s.Source})
		}
		return listings, err
	}
	return nil, fmt.Errorf("cannot list %q%s", kind, strict.Suggest(kind, ListKinds()))
}

func listShelf[T any, P scenarios.Defined[T]](shelf *scenarios.Shelf[T, P], shells func(P) []string) (listings []listing, _ error) {
	definitions, err := getAll(shelf.Get, shelf.Names())
	for _, definition := range definitions {
		d := definition.Common()
		l := listing{Name: d.Name, About: d.About, Available: true, Versions: map[string]string{}, Shells: shells(definition), OptIn: d.OptIn}
		for _, need := range slices.Sorted(maps.Keys(d.Needs)) {
			found, err := launch.Find(*d, need)
			if missing, ok := errors.AsType[*launch.MissingError](err); ok {
				l.Available, l.Reason, l.Versions = false, missing.Why, nil
				break
			}
			l.Versions[need] = found.Version
		}
		listings = append(listings, l)
	}
	return listings, err
}

func (l listing) summary() string {
	if !l.Available {
		return "MISSING: " + l.Reason
	}
	var notes []string
	for _, need := range slices.Sorted(maps.Keys(l.Versions)) {
		notes = append(notes, l.Versions[need])
	}
	if len(l.Shells) > 0 {
		notes = append(notes, "in "+strings.Join(l.Shells, ", "))
	}
	if l.OptIn {
		notes = append(notes, "only if named")
	}
	if len(notes) == 0 {
		return l.About
	}
	return l.About + " (" + strings.Join(notes, "; ") + ")"
}

// Names lists the names of one of [ListKinds], for completion.
func Names(kind string) []string {
	settings, _ := LoadSettings()
	c, _ := settings.Catalog()
	return map[string][]string{
		"shells": c.Shells.Names(), "integrations": c.Integrations.Names(), "themes": c.Themes.Names(), "scenarios": scenarios.BuiltinNames(),
	}[kind]
}
