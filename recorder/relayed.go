package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/relay"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

// Record is [Record] with the client at the keys. A client that breaks down is
// no error: the recording says so, and ends there. The program must have called
// [relay.Main].
func (l Live) Record(ctx context.Context, job Job, out io.Writer) (_ Report, err error) {
	start, err := prepare(job)
	if err != nil {
		return Report{}, err
	}
	defer func() { err = cmp.Or(err, start.Close()) }()
	listener, err := relay.Listen(start.Scratch.Path, filepath.Base(start.Argv[0]))
	if err != nil {
		return Report{}, err
	}
	defer listener.Close()

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	l.Timeout = cmp.Or(l.Timeout, scenarios.DefaultTimeout)
	c := newCaller(ctx, l, job.Plan)
	defer c.hangUp()
	opening := Opening{Command: start.Command, Size: job.Plan.Size, Cell: job.Cell, Login: job.Plan.Login || job.Cell.Login, Nonce: start.Nonce}
	opening.Argv, opening.Far = append([]string{listener.Path}, start.Argv[1:]...), c.link
	c.open(opening)

	hello, err := c.accept(listener)
	head := header(job, start)
	head.Meta.Client, head.Meta.Simulated = l.Client.Name(), l.Simulate.Names()
	if resident, ok := l.Client.(Resident); ok {
		head.Meta.Versions[resident.Name()] = resident.Version()
	}
	head.Size = cmp.Or(hello.Size, head.Size)
	if err == nil && head.Size != job.Plan.Size && job.Plan.Size != cast.DefaultSize {
		return Report{}, &Error{Cause: Missing, Text: fmt.Sprintf("%s needs a terminal of %s, and the client's is %s", job.Plan.Name, job.Plan.Size, head.Size)}
	}
	command := asStarted(start, hello, head.Meta)
	writer, writeErr := cast.NewWriter(out, head)
	if writeErr != nil {
		return Report{}, writeErr
	}
	write := writeOrFail(writer, fail)
	c.note = func(code cast.Code, data string) { write(cast.Event{Code: code, Data: []byte(data)}) }

	t := &take{Job: job, home: start.Home, caller: c}
	if err == nil {
		t.session, err = terminal.Start(command, head.Size, func(e cast.Event) {
			write(e)
			c.link.observe(e)
		})
	}
	if err == nil {
		defer t.session.Close()
		c.attach(t.session)
		err = t.perform(c.ctx)
	}
	if err = c.conclude(err); err != nil {
		c.note(cast.Stop, err.Error())
	} else {
		c.note(cast.Stop, "")
	}
	return t.report, cmp.Or(writer.Flush(), err)
}

// accept waits for the client to start the relay.
func (c *caller) accept(listener *relay.Listener) (relay.Hello, error) {
	ctx, cancel := context.WithTimeoutCause(c.ctx, c.Timeout, &Breakdown{Hang, fmt.Sprintf("it did not start `argv` within %v of `open`", c.Timeout)})
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	conn, hello, err := listener.Accept()
	if err != nil {
		return hello, cmp.Or(context.Cause(ctx), asBreakdown(err))
	}
	c.link.conn = conn
	select {
	case <-time.After(c.Simulate.StartDelay()):
	case <-c.ctx.Done():
	}
	return hello, nil
}

// asStarted returns the shell's command, with the arguments and variables that
// the client gave the relay. What it merely inherited is left out, so that the
// environment stays clean. If it chose another nonce, meta gets that.
func asStarted(start *launch.Launch, hello relay.Hello, meta *cast.Meta) terminal.Command {
	env, inherited := variables(start.Env), variables(os.Environ())
	for name, value := range variables(hello.Env) {
		if was, ok := inherited[name]; ok && was == value {
			continue
		}
		if env[name] == start.Nonce {
			meta.Nonce = value
		}
		env[name] = value
	}
	command := terminal.Command{Argv: append([]string{start.Argv[0]}, hello.Args...), Dir: start.Dir}
	for _, name := range slices.Sorted(maps.Keys(env)) {
		command.Env = append(command.Env, name+"="+env[name])
	}
	return command
}

// Variables returns the environment by name.
func (o Opening) Variables() map[string]string { return variables(o.Env) }

func variables(entries []string) map[string]string {
	env := map[string]string{}
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	return env
}

// errCutShort ends a take whose later truths rest on a command that did not run.
var errCutShort = errors.New("a command did not run")

// conclude closes the client's terminal, and records what the client is to
// blame for. It returns what is left of the take's error.
func (c *caller) conclude(err error) error {
	if errors.Is(err, errCutShort) {
		err = nil
	}
	if stuck, ok := errors.AsType[*Error](err); ok && stuck.Cause == Stuck {
		err = &Breakdown{Hang, stuck.Text}
	}
	if c.conversation != nil {
		c.sampleMemory()
	}
	if err == nil {
		c.step, err = 0, c.close()
	}
	if broke, ok := errors.AsType[*Breakdown](err); ok {
		c.record(cast.Reply{Step: c.step, Broke: broke.Kind, Detail: broke.Detail})
		err = nil
	}
	if c.peakMemory > 0 {
		c.record(cast.Reply{StartMemory: c.startMemory, PeakMemory: c.peakMemory})
	}
	return err
}
