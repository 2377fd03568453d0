package containers

import (
	"context"
	"fmt"
	"io"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
)

const (
	noNetwork   = "none"
	hostNetwork = "host"
)

// sandbox is a container that lasts no longer than this process. Its program
// reads an input that is attached here; when that closes, however this process
// ends, the program exits and the engine removes the container.
type sandbox struct {
	testcontainers.Container
	engine *Engine
	stream client.HijackedResponse
}

// create makes a container of a local image, and attaches to it. It is not yet started.
func (e *Engine) create(ctx context.Context, image, user, network string, argv ...string) (*sandbox, error) {
	// The engine finishes a request that its client has given up, so an
	// interruption here would leave a container whose id nobody knows.
	whole, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	created, err := e.provider.CreateContainer(whole, testcontainers.ContainerRequest{
		Image:      image,
		Entrypoint: argv,
		Labels:     map[string]string{ownerLabel: owner()},
		ConfigModifier: func(c *container.Config) {
			c.User, c.OpenStdin, c.StdinOnce = user, true, true
			if network == noNetwork {
				c.Hostname, c.WorkingDir = "shellac", "/"
				c.Healthcheck = &container.HealthConfig{Test: []string{"NONE"}}
			}
		},
		HostConfigModifier: func(h *container.HostConfig) {
			h.NetworkMode, h.AutoRemove, h.Init = container.NetworkMode(network), true, new(true)
			// Any other log driver would keep a second copy of every recording.
			h.LogConfig.Type = "none"
			if network == noNetwork {
				h.CapDrop, h.SecurityOpt = []string{"ALL"}, []string{"no-new-privileges"}
				h.Tmpfs = map[string]string{"/tmp": "exec,mode=1777"}
			}
		},
	})
	if created == nil {
		return nil, fmt.Errorf("creating a container: %w", err)
	}
	s := &sandbox{Container: created, engine: e}
	if err == nil {
		var attached client.ContainerAttachResult
		attached, err = e.api.ContainerAttach(ctx, s.GetContainerID(), client.ContainerAttachOptions{Stream: true, Stdin: true, Stdout: true, Stderr: true})
		s.stream = attached.HijackedResponse
	}
	if err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("creating a container: %w", err)
	}
	return s, nil
}

// put adds what fill writes to the container's files.
func (s *sandbox) put(ctx context.Context, fill func(*archive) error) error {
	return pipe(
		func(w io.Writer) error { return writeArchive(w, fill) },
		func(r io.Reader) error {
			_, err := s.engine.api.CopyToContainer(ctx, s.GetContainerID(), client.CopyToContainerOptions{DestinationPath: "/", Content: r})
			return err
		})
}

// pipe runs a writer into a reader, and returns the error that came first.
func pipe(write func(io.Writer) error, read func(io.Reader) error) error {
	r, w := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := write(w)
		written <- err
		_ = w.CloseWithError(err)
	}()
	err := read(io.NopCloser(r))
	select {
	case first := <-written:
		if first != nil {
			return first
		}
	default:
		_ = r.Close()
		<-written
	}
	return err
}

// Close removes the container, and waits until it is gone.
func (s *sandbox) Close() error {
	if s.stream.Conn != nil {
		defer s.stream.Close()
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return s.engine.explain(ctx, s.engine.remove(ctx, s.GetContainerID()))
}

func (e *Engine) remove(ctx context.Context, id string) error {
	_, err := e.api.ContainerRemove(ctx, id, client.ContainerRemoveOptions{Force: true, RemoveVolumes: true})
	if errdefs.IsConflict(err) { // The engine is removing it already.
		wait := e.api.ContainerWait(ctx, id, client.ContainerWaitOptions{Condition: container.WaitConditionRemoved})
		select {
		case <-wait.Result:
			err = nil
		case err = <-wait.Error:
		}
	}
	if err != nil && !errdefs.IsNotFound(err) {
		return fmt.Errorf("removing the container %.12s: %w", id, err)
	}
	return nil
}
