package containers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/api/pkg/authconfig"
	"github.com/moby/moby/api/types/jsonstream"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
)

const (
	// suite is the last release of Debian that has fish 3.
	suite = "bookworm"
	// DefaultBase is the image on which Shellac installs, unless another is named.
	DefaultBase = "debian:" + suite + "-slim"
	// MadeBase is the name of the image that [Engine.MakeBase] makes. Where it
	// exists, it stands in for [DefaultBase].
	MadeBase = repository + ":base-" + suite
)

// base returns the id of the named base, or of the default one.
func (e *Engine) base(ctx context.Context, name string) (string, error) {
	if name != "" {
		image, err := e.have(ctx, name)
		return image.ID, err
	}
	if made, err := e.api.ImageInspect(ctx, MadeBase); err == nil {
		return made.ID, nil
	}
	image, pullErr := e.have(ctx, DefaultBase)
	if pullErr == nil || ctx.Err() != nil {
		return image.ID, pullErr
	}
	e.say("%v", pullErr)
	if err := e.MakeBase(ctx); err != nil {
		return "", fmt.Errorf("%w\nand cannot make a base either: %w\nor name a Debian 12 image that the engine has, or can pull, with --base", pullErr, err)
	}
	image, err := e.have(ctx, MadeBase)
	return image.ID, err
}

// have returns a local image, which it first pulls if the engine lacks it.
func (e *Engine) have(ctx context.Context, name string) (client.ImageInspectResult, error) {
	image, err := e.api.ImageInspect(ctx, name)
	if !errdefs.IsNotFound(err) {
		return image, err
	}
	e.say("pulling %s", name)
	// testcontainers' own pull would try an unreachable registry for 15 minutes.
	var options client.ImagePullOptions
	if _, login, err := testcontainers.DockerImageAuth(ctx, name); err == nil {
		options.RegistryAuth, _ = authconfig.Encode(login)
	}
	if err := outcome(e.api.ImagePull(ctx, name, options)); err != nil {
		return image, fmt.Errorf("the engine has no image %s and cannot pull it: %w", name, err)
	}
	return e.api.ImageInspect(ctx, name)
}

// outcome reads the engine's messages on a pull or an import, which say whether it failed.
func outcome(messages io.ReadCloser, err error) error {
	if err != nil {
		return err
	}
	defer messages.Close()
	for decoder := json.NewDecoder(messages); ; {
		var message jsonstream.Message
		if err := decoder.Decode(&message); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		} else if message.Error != nil {
			return message.Error
		}
	}
}

// MakeBase makes [MadeBase] from Debian's packages with mmdebstrap. It needs no
// image registry.
func (e *Engine) MakeBase(ctx context.Context) error {
	if !e.native() {
		return fmt.Errorf("a base can be made only on linux/%s, which the engine runs", e.arch)
	}
	if _, err := exec.LookPath("mmdebstrap"); err != nil {
		return errors.New("mmdebstrap is not on PATH: install it (apt-get install mmdebstrap) and run again")
	}
	e.say("making the base image %s with mmdebstrap", MadeBase)
	cmd := exec.CommandContext(ctx, "mmdebstrap", "--variant=apt", "--format=tar",
		"--dpkgopt=path-exclude=/usr/share/man/*", "--dpkgopt=path-exclude=/usr/share/locale/*",
		// mmdebstrap copies these from the host.
		`--customize-hook=rm -f "$1/etc/hostname" "$1/etc/resolv.conf"`, suite, "-")
	// Killed outright, it would leave its mounts and its temporary folder.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 2*patience
	log := new(tail)
	return e.explain(ctx, pipe(
		func(w io.Writer) error {
			cmd.Stdout, cmd.Stderr = w, log
			return log.failure("mmdebstrap", cmd.Run())
		},
		func(r io.Reader) error {
			return outcome(e.api.ImageImport(ctx, client.ImageImportSource{Source: r, SourceName: "-"}, MadeBase,
				client.ImageImportOptions{Changes: []string{"LABEL " + packagesLabel + `=""`, `CMD ["bash"]`}}))
		}))
}
