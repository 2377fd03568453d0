package containers

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/moby/moby/client"
)

const (
	repository = "shellac"
	// recipeLabel holds a digest of the base and of the scripts that install on it.
	recipeLabel = "shellac.recipe"
	// packagesLabel lists an image's packages. Every image that we make has it.
	packagesLabel = "shellac.packages"
)

// Image is one that Shellac has made.
type Image struct {
	Name    string    `json:"name"`
	ID      string    `json:"id"`
	Size    int64     `json:"size"`
	Created time.Time `json:"created"`
	// Packages lists what it holds, as in [Packages]. A base has none.
	Packages []string `json:"packages"`

	recipe string
}

// Images lists the images that Shellac has made, the newest first.
func (e *Engine) Images(ctx context.Context) ([]Image, error) {
	list, err := e.api.ImageList(ctx, client.ImageListOptions{Filters: client.Filters{}.Add("label", packagesLabel)})
	var images []Image
	for _, item := range list.Items {
		// An image that a user has built on one of ours inherits its labels, but not its name.
		for _, tag := range item.RepoTags {
			if name := tag[strings.LastIndex(tag, "/")+1:]; strings.HasPrefix(name, repository+":") {
				images = append(images, Image{
					Name: tag, ID: item.ID, Size: item.Size, Created: time.Unix(item.Created, 0),
					Packages: strings.Fields(item.Labels[packagesLabel]), recipe: item.Labels[recipeLabel],
				})
			}
		}
	}
	slices.SortFunc(images, func(a, b Image) int { return cmp.Or(b.Created.Compare(a.Created), cmp.Compare(a.Name, b.Name)) })
	return images, e.explain(ctx, err)
}

// Remove deletes one of Shellac's images. Layers that another image uses stay.
func (e *Engine) Remove(ctx context.Context, image Image) error {
	if _, err := e.api.ImageRemove(ctx, image.Name, client.ImageRemoveOptions{PruneChildren: true}); err != nil {
		return e.explain(ctx, fmt.Errorf("removing %s: %w", image.Name, err))
	}
	return nil
}

// Build returns an image that holds the packages on a base, which is
// [DefaultBase] if it is empty. It reuses any image that has them all, and
// otherwise adds what is missing to the one that comes closest.
func (e *Engine) Build(ctx context.Context, base string, packages Packages) (_ Image, err error) {
	defer func() { err = e.explain(ctx, err) }()
	wanted, err := packages.sorted()
	if err != nil {
		return Image{}, err
	}
	baseID, err := e.base(ctx, base)
	if err != nil {
		return Image{}, err
	}
	images, err := e.Images(ctx)
	if err != nil {
		return Image{}, err
	}
	recipe := digest(baseID, installScript, programsScript)
	parent, missing := Image{ID: baseID}, wanted
	// The oldest of equals wins, so that a matrix keeps its image when others are built.
	for _, image := range slices.Backward(images) {
		lacks := slices.DeleteFunc(slices.Clone(wanted), func(p string) bool { return slices.Contains(image.Packages, p) })
		if image.recipe == recipe && (len(lacks) < len(missing) || parent.recipe == "") {
			parent, missing = image, lacks
		}
	}
	if parent.recipe != "" && len(missing) == 0 {
		return parent, nil
	}
	all := slices.Sorted(slices.Values(slices.Concat(parent.Packages, missing)))
	image := Image{Name: repository + ":" + digest(recipe, all), Created: time.Now(), Packages: all, recipe: recipe}
	e.say("building the image %s, which later runs reuse", image.Name)
	if image.ID, err = e.install(ctx, parent.ID, missing, image); err != nil {
		return Image{}, fmt.Errorf("building the image: %w", err)
	}
	return image, nil
}

func digest(parts ...any) string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}
