package containers

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/moby/moby/api/pkg/stdcopy"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"
)

var (
	//go:embed install.sh
	installScript string
	//go:embed conda-programs.sh
	programsScript string
)

// buildDir holds the installers and the host's settings. install.sh deletes it.
const buildDir = "/tmp/shellac-build"

// install adds packages to an image, and returns the id of the result. It
// commits a container in place of building a Dockerfile, whose layers and
// history would keep the host's proxy, certificates and tokens.
func (e *Engine) install(ctx context.Context, parent string, packages []string, image Image) (id string, err error) {
	s, err := e.create(ctx, parent, "0", hostNetwork, "cat")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	err = s.put(ctx, func(a *archive) error {
		return errors.Join(
			a.text(buildDir+"/install.sh", installScript), a.text(buildDir+"/conda-programs.sh", programsScript),
			addHostSettings(ctx, a),
			e.addMicromamba(ctx, a, ofKind(packages, "conda")), e.addNpmPackages(ctx, a, ofKind(packages, "npm")))
	})
	if err != nil {
		return "", err
	}
	if err := s.Start(ctx); err != nil {
		return "", fmt.Errorf("the base must be a Debian or Ubuntu image: %w", err)
	}
	log := &tail{take: func(line string) bool {
		step, ok := strings.CutPrefix(line, "shellac: ")
		if ok {
			e.say("%s", step)
		}
		return ok
	}}
	if err := s.run(ctx, append([]string{"sh", buildDir + "/install.sh"}, packages...), hostEnv(), log); err != nil {
		return "", log.failure("installing "+strings.Join(packages, " "), err)
	}
	// Another run may have built it meanwhile. Taking its name would leave it nameless on the disk.
	if twin, err := e.api.ImageInspect(ctx, image.Name); err == nil {
		return twin.ID, nil
	}
	e.say("saving the image")
	committed, err := e.api.ContainerCommit(ctx, s.GetContainerID(), client.ContainerCommitOptions{
		Reference: image.Name, NoPause: true,
		// What is left out here is taken from the container.
		Config: &container.Config{User: "dev", WorkingDir: "/home/dev", Entrypoint: []string{"/usr/bin/env"}, Cmd: []string{"bash"}, Labels: map[string]string{
			recipeLabel: image.recipe, packagesLabel: strings.Join(image.Packages, " "),
			ownerLabel: "", "org.testcontainers.sessionId": "",
		}},
	})
	return committed.ID, err
}

// run runs a command in the container. Unlike testcontainers' Exec, it passes
// the output on as it comes.
func (s *sandbox) run(ctx context.Context, argv, env []string, out io.Writer) error {
	api := s.engine.api
	exec, err := api.ExecCreate(ctx, s.GetContainerID(), client.ExecCreateOptions{Cmd: argv, Env: env, AttachStdout: true, AttachStderr: true})
	if err != nil {
		return err
	}
	stream, err := api.ExecAttach(ctx, exec.ID, client.ExecAttachOptions{})
	if err != nil {
		return err
	}
	defer stream.Close()
	defer context.AfterFunc(ctx, stream.Close)()
	if _, err := stdcopy.StdCopy(out, out, stream.Reader); err != nil {
		return err
	}
	state, err := api.ExecInspect(ctx, exec.ID, client.ExecInspectOptions{})
	switch {
	case err != nil:
		return err
	case state.Running:
		return errors.New("the engine dropped the connection")
	case state.ExitCode != 0:
		return fmt.Errorf("exit status %d", state.ExitCode)
	}
	return nil
}
