package containers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/moby/moby/api/pkg/stdcopy"

	"github.com/shellac-harness/shellac/containers/wire"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/scratch"
)

// Options say what a container is made from.
type Options struct {
	// Packages are installed on Base, which defaults to [DefaultBase].
	Packages Packages
	Base     string
	// Image, if given, is a finished image that is used as it is.
	Image string
}

// Container runs the recorder, with no network and no folder of the host's, as
// an ordinary user. It is safe for concurrent use.
type Container struct {
	sandbox *sandbox
	client  *wire.Client
	// ownImage is set for an image that the user named, and ourLayout for one
	// that Shellac built, or that was built on such an image.
	ownImage, ourLayout bool
	// lastWords waits for the recorder's output to end, and returns its errors.
	lastWords func() string
	// copies holds a hostCopy for each need that has no package.
	copies sync.Map
}

// Start builds or reuses an image, and starts a container of it.
func (e *Engine) Start(ctx context.Context, options Options) (_ *Container, err error) {
	defer func() { err = e.explain(ctx, err) }()
	name := options.Image
	if name == "" {
		built, err := e.Build(ctx, options.Base, options.Packages)
		if err != nil {
			return nil, err
		}
		name = built.ID
	} else if options.Base != "" {
		return nil, errors.New("both a base and a finished image are named: drop --base or --image")
	}
	image, err := e.have(ctx, name)
	if err != nil {
		return nil, err
	}
	folder, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer folder.Remove()
	program, err := e.recorderFor(ctx, image.Architecture, folder)
	if err != nil {
		return nil, err
	}
	s, err := e.create(ctx, image.ID, ordinary(image.Config.User), noNetwork, program.argv...)
	if err != nil {
		return nil, err
	}
	c := &Container{sandbox: s, ownImage: options.Image != "", ourLayout: image.Config.Labels[recipeLabel] != ""}
	if err := c.serve(ctx, program); err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("starting the recorder in a container: %w", err)
	}
	return c, nil
}

// ordinary returns an image's user or, if that is root, nobody.
func ordinary(user string) string {
	if name, _, _ := strings.Cut(user, ":"); name == "" || name == "root" || name == "0" {
		return "65534:65534"
	}
	return user
}

func (c *Container) serve(ctx context.Context, program executable) error {
	err := c.sandbox.put(ctx, func(a *archive) (err error) {
		for name, from := range program.files {
			err = cmp.Or(err, a.program(name, from))
		}
		return err
	})
	if err == nil {
		err = c.sandbox.Start(ctx)
	}
	if err != nil {
		return err
	}
	output, sink := io.Pipe()
	words := make(chan string, 1)
	go func() {
		log := new(tail)
		_, _ = stdcopy.StdCopy(sink, log, c.sandbox.stream.Reader)
		words <- log.String()
		_ = sink.Close()
	}()
	c.lastWords = sync.OnceValue(func() string {
		_ = output.Close()
		select {
		case text := <-words:
			return text
		case <-time.After(time.Second): // It is alive, but has written what is no frame.
			return ""
		}
	})
	if c.client, err = wire.Dial(ctx, output, c.sandbox.stream.Conn); errors.Is(err, wire.ErrLost) {
		return fmt.Errorf("it exited at once%s", c.lastWords())
	}
	return err
}

// Record is [recorder.Record] in the container. A need that has no package is
// first copied in from the host.
func (c *Container) Record(ctx context.Context, job recorder.Job, out io.Writer) (report recorder.Report, err error) {
	if job.Cell, err = c.place(ctx, job.Cell); err == nil {
		report, err = c.client.Record(ctx, job, out)
	}
	return report, c.lost(ctx, err)
}

// lost says whose death has ended the recorder's stream, if that is what err is.
func (c *Container) lost(ctx context.Context, err error) error {
	if !errors.Is(err, wire.ErrLost) {
		return err
	}
	died := fmt.Errorf("the recorder in the container has died: it was killed, or ran out of memory%s", c.lastWords())
	return &LostError{c.sandbox.engine.explain(ctx, died)}
}

// LostError says that the container or its engine is gone, so that no later job can succeed.
type LostError struct{ error }

func (e *LostError) Unwrap() error { return e.error }

// Close stops the jobs that are running, and removes the container.
func (c *Container) Close() error { return c.sandbox.Close() }
