package containers

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/scenarios"
)

// place returns a cell whose needs say where they are in the container.
func (c *Container) place(ctx context.Context, cell scenarios.Cell) (scenarios.Cell, error) {
	cell.Themes = slices.Clone(cell.Themes)
	definitions := []*scenarios.Definition{&cell.Shell.Definition, &cell.Integration.Definition}
	for i := range cell.Themes {
		definitions = append(definitions, &cell.Themes[i].Definition)
	}
	for _, d := range definitions {
		d.Needs = maps.Clone(d.Needs)
		for _, name := range slices.Sorted(maps.Keys(d.Needs)) {
			need, err := c.placeNeed(ctx, *d, name)
			if err != nil {
				return cell, err
			}
			d.Needs[name] = need
		}
	}
	return cell, nil
}

func (c *Container) placeNeed(ctx context.Context, d scenarios.Definition, name string) (need scenarios.Need, err error) {
	need = d.Needs[name]
	switch from := packageOf(need); {
	case strings.HasPrefix(from, "conda:") && c.ourLayout:
		return inConda(need, c.ownImage), nil
	case from != "":
		return need, nil
	case c.ownImage && need.Found == nil:
		// A user's own image may hold what no package names.
		if need.Found, err = c.client.Find(ctx, d, name); need.Found != nil || err != nil {
			return need, err
		}
	}
	found, err := launch.Find(d, name)
	if missing, ok := errors.AsType[*launch.MissingError](err); ok {
		return need, &recorder.Error{Cause: recorder.Missing, Name: missing.Name, Text: missing.Why}
	} else if err != nil {
		return need, err
	}
	found.Path, err = c.bring(ctx, found.Path)
	need.Found = &found
	return need, err
}

// hostCopy is a file or folder of the host's, and whether it is in the container yet.
type hostCopy struct {
	sync.Mutex
	done bool
}

// bring copies a file or folder into the container, once, and returns its path there.
func (c *Container) bring(ctx context.Context, from string) (string, error) {
	// The path goes into recordings, so it says nothing of the host but the last name.
	to := path.Join(ourDir, "needs", digest(from), filepath.Base(from))
	entry, _ := c.copies.LoadOrStore(from, new(hostCopy))
	state := entry.(*hostCopy)
	state.Lock()
	defer state.Unlock()
	if !state.done {
		if err := c.sandbox.put(ctx, func(a *archive) error { return a.copy(to, from) }); err != nil {
			return "", c.sandbox.engine.explain(ctx, fmt.Errorf("copying %s into the container: %w", from, err))
		}
		state.done = true
	}
	return to, nil
}

// Check says what a cell lacks in the container, as a [*launch.MissingError].
func (c *Container) Check(ctx context.Context, cell scenarios.Cell) error {
	cell, err := c.place(ctx, cell)
	if err == nil {
		err = c.client.Check(ctx, cell)
	}
	if missing, ok := errors.AsType[*recorder.Error](err); ok {
		return &launch.MissingError{Name: missing.Name, Why: missing.Text}
	}
	return c.lost(ctx, err)
}
