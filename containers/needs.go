package containers

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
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

// placeNeed leaves a need that has a package to the image. Any other comes from
// the host or, failing that, from the image. A user's own image goes first,
// unless the need names a file of the host's outright.
func (c *Container) placeNeed(ctx context.Context, d scenarios.Definition, name string) (need scenarios.Need, err error) {
	need = d.Needs[name]
	switch from := packageOf(need); {
	case strings.HasPrefix(from, "conda:") && c.ourLayout:
		return inConda(need, c.ownImage), nil
	case from != "":
		return need, nil
	}
	found, err := launch.Find(d, name)
	if (err != nil || c.ownImage) && !namesHostFile(need) {
		if inImage, err := c.client.Find(ctx, d, name); inImage != nil || err != nil {
			need.Found = inImage
			return need, err
		}
	}
	if missing, ok := errors.AsType[*launch.MissingError](err); ok {
		return need, &recorder.Error{Cause: recorder.Missing, Name: missing.Name, Text: missing.Why}
	} else if err != nil {
		return need, err
	}
	if found.Path, err = c.bring(ctx, found.Path); err != nil {
		return need, err
	}
	need.Found = &found
	return need, c.tryCopy(ctx, d, need)
}

// namesHostFile reports whether a need is beside its YAML file, or where a variable says.
func namesHostFile(need scenarios.Need) bool {
	return slices.ContainsFunc(need.Env, func(name string) bool { return os.Getenv(name) != "" }) ||
		slices.ContainsFunc(slices.Concat(need.Program, need.Path), func(path string) bool {
			return strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../")
		})
}

// tryCopy asks a copied program for its version, as it may be for another
// system, or have left its libraries behind.
func (c *Container) tryCopy(ctx context.Context, d scenarios.Definition, need scenarios.Need) error {
	if len(need.Version.Args) == 0 {
		return nil
	}
	d.Needs = map[string]scenarios.Need{"copy": {Path: []string{need.Found.Path}, Version: scenarios.Version{Args: need.Version.Args}}}
	if found, err := c.client.Find(ctx, d, "copy"); found != nil || err != nil {
		return err
	}
	return &recorder.Error{Cause: recorder.Missing, Name: d.Name, Text: fmt.Sprintf(
		"%s: this machine's %s does not run in the container: give its need a package (apt, conda or npm), or name an image that has it with --image",
		d.Name, path.Base(need.Found.Path))}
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
	where := ""
	if err == nil {
		where, err = "in the container, ", c.client.Check(ctx, cell)
	}
	if missing, ok := errors.AsType[*recorder.Error](err); ok {
		return &launch.MissingError{Name: missing.Name, Why: where + missing.Text}
	}
	return c.lost(ctx, err)
}
