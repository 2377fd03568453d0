// Package containers builds images that hold shells and themes, and runs the
// recorder inside a container of one. The PTY is opened in the container, so
// Docker's terminal layer never touches the bytes.
//
// [Connect] reaches the engine, [Engine.Start] builds or reuses an image and
// starts a [Container], and [Container.Record] stands in for [recorder.Record].
package containers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
	"github.com/testcontainers/testcontainers-go/log"
)

// patience is how long the engine gets for a request that is normally instant.
const patience = 30 * time.Second

// Engine is a connection to a Docker engine.
type Engine struct {
	// Progress, if set, hears of slow work, such as building an image, a line at a time.
	Progress func(line string)

	provider *testcontainers.DockerProvider
	api      client.APIClient
	// arch is the engine's architecture, as GOARCH names it.
	arch string
}

// configure makes testcontainers read its settings, which it does once in a
// process, with the reaper off. The reaper is an image from a registry, and our
// containers remove themselves.
var configure = sync.OnceFunc(func() {
	log.SetDefault(log.NewNoopLogger())
	const noReaper = "TESTCONTAINERS_RYUK_DISABLED"
	if os.Getenv(noReaper) == "" {
		_ = os.Setenv(noReaper, "true")
		defer func() { _ = os.Unsetenv(noReaper) }()
	}
	// It would put this before an image's id too, and then try to pull that.
	const mirror = "TESTCONTAINERS_HUB_IMAGE_NAME_PREFIX"
	if prefix := os.Getenv(mirror); prefix != "" {
		_ = os.Unsetenv(mirror)
		defer func() { _ = os.Setenv(mirror, prefix) }()
	}
	testcontainers.ReadConfig() //nolint:staticcheck,nolintlint // Nothing else reads the settings on demand.
})

// Connect reaches the engine that DOCKER_HOST names or, without it, the one in
// a usual place. It removes the containers that killed runs have left there.
func Connect(ctx context.Context) (*Engine, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("recording, in a container too, takes Linux or macOS: on Windows, run shellac in WSL")
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// Where DOCKER_HOST does not answer, testcontainers would go on to another engine.
	if host := os.Getenv(client.EnvOverrideHost); host != "" {
		if err := pingFromEnv(ctx); err != nil {
			return nil, fmt.Errorf("no Docker engine answers at %s, which DOCKER_HOST names: start it, or use --on host (%w)", host, err)
		}
	}
	configure()
	// Left to choose a default network, testcontainers may create one and leave it.
	provider, err := testcontainers.NewDockerProvider(
		testcontainers.DefaultNetwork(noNetwork), //nolint:staticcheck // It has no successor.
		testcontainers.WithDefaultBridgeNetwork(noNetwork))
	if err != nil {
		return nil, fmt.Errorf("no Docker engine answers in the usual places: start one, name its socket in DOCKER_HOST (`docker context ls` shows it), or use --on host (%w)", err)
	}
	e := &Engine{provider: provider, api: provider.Client()}
	version, err := e.api.ServerVersion(ctx, client.ServerVersionOptions{})
	if err != nil {
		return nil, fmt.Errorf("the Docker engine does not answer: %w", err)
	}
	if version.Os != "linux" {
		return nil, fmt.Errorf("the Docker engine runs %s containers: switch it to Linux containers", version.Os)
	}
	e.arch = version.Arch
	e.sweep(ctx)
	return e, nil
}

func pingFromEnv(ctx context.Context) error {
	api, err := client.New(client.FromEnv)
	if err != nil {
		return err
	}
	defer api.Close()
	_, err = api.Ping(ctx, client.PingOptions{})
	return err
}

// Close drops the connection. Close the engine's containers first.
func (e *Engine) Close() error { return e.provider.Close() }

func (e *Engine) say(format string, args ...any) {
	if e.Progress != nil {
		e.Progress(fmt.Sprintf(format, args...))
	}
}

// explain returns err, unless it only follows from a cancellation or from the
// engine's death, which are then named instead.
func (e *Engine) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, down := e.api.Ping(limited, client.PingOptions{})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case down != nil:
		return fmt.Errorf("the Docker engine at %s has stopped answering: start it and run again", e.api.DaemonHost())
	}
	return err
}
