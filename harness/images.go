package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/shellac-harness/shellac/containers"
	"github.com/shellac-harness/shellac/parser/vt"
)

func withEngine(ctx context.Context, o Options, do func(*containers.Engine) error) error {
	engine, err := connect(ctx, o)
	if err != nil {
		return err
	}
	defer engine.Close()
	return do(engine)
}

// ListImages prints the images that Shellac has made.
func ListImages(ctx context.Context, o Options) error {
	return withEngine(ctx, o, func(engine *containers.Engine) error {
		images, err := engine.Images(ctx)
		if err != nil {
			return err
		}
		if o.JSON {
			for _, image := range images {
				if err := json.NewEncoder(o.Stdout).Encode(image); err != nil {
					return err
				}
			}
			return nil
		}
		if len(images) == 0 {
			fmt.Fprintln(o.Stderr, "no images yet: `shellac run --on docker` builds the one that it needs")
			return nil
		}
		table := tabwriter.NewWriter(o.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "IMAGE\tSIZE\tMADE\tPACKAGES")
		for _, image := range images {
			fmt.Fprintf(table, "%s\t%d MB\t%s\t%s\n", image.Name, image.Size/1e6, image.Created.Format(time.DateOnly), vt.Visible(strings.Join(image.Packages, " ")))
		}
		return table.Flush()
	})
}

// packages lists what the image of a run with these options has to hold.
func (o Options) packages() (containers.Packages, error) {
	catalog, err := o.Catalog()
	if err != nil {
		return nil, err
	}
	m, err := planMatrix(catalog, o.Settings)
	if err != nil {
		return nil, err
	}
	suite, err := catalog.Scenarios(o.Scenarios...)
	return packagesOf(m.cells, suite), err
}

// ListPackages prints the packages that a run with these options needs, one a line.
func ListPackages(_ context.Context, o Options) error {
	packages, err := o.packages()
	if err == nil {
		_, err = fmt.Fprintln(o.Stdout, strings.Join(slices.Sorted(maps.Keys(packages)), "\n"))
	}
	return err
}

// BuildImage builds or reuses the image that a run with these options would
// use, and prints its name.
func BuildImage(ctx context.Context, o Options) error {
	packages, err := o.packages()
	if err != nil {
		return err
	}
	return withEngine(ctx, o, func(engine *containers.Engine) error {
		image, err := engine.Build(ctx, o.Base, packages)
		if err == nil {
			_, err = fmt.Fprintln(o.Stdout, image.Name)
		}
		return err
	})
}

// MakeBase makes a base image without an image registry, and prints its name.
func MakeBase(ctx context.Context, o Options) error {
	return withEngine(ctx, o, func(engine *containers.Engine) error {
		err := engine.MakeBase(ctx)
		if err == nil {
			_, err = fmt.Fprintln(o.Stdout, containers.MadeBase)
		}
		return err
	})
}

// RemoveImages removes the named images of Shellac's, or all of them.
func RemoveImages(ctx context.Context, o Options, names []string) error {
	return withEngine(ctx, o, func(engine *containers.Engine) error {
		images, err := engine.Images(ctx)
		if err != nil {
			return err
		}
		for _, name := range names {
			if name != all && !slices.ContainsFunc(images, func(image containers.Image) bool { return image.Name == name }) {
				return fmt.Errorf("%s is not one of Shellac's images (`shellac images` lists them)", name)
			}
		}
		var errs []error
		for _, image := range images {
			if !slices.Contains(names, all) && !slices.Contains(names, image.Name) {
				continue
			}
			if err = engine.Remove(ctx, image); err == nil {
				_, err = fmt.Fprintln(o.Stdout, "removed", image.Name)
			}
			errs = append(errs, err)
		}
		return errors.Join(errs...)
	})
}
