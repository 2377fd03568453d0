package client

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/process"
	"github.com/shellac-harness/shellac/recorder/relay"
	"github.com/shellac-harness/shellac/replayer/child"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Command is a [recorder.Client] behind the protocol. It keeps one process for
// each terminal that is open at the same time, and replaces any that breaks.
type Command struct {
	line string
	// stop ends the run, for a command that turns out not to exist.
	stop func(error)

	idle child.Pool
	mu   sync.Mutex
	// hangs counts the terminals that it has not opened in time, until it opens one.
	hangs  int
	opened bool
}

// hopelessHangs is how often a client that has never been ready is waited for.
const hopelessHangs = 6

// NewCommand returns the client that a command line starts. If the line cannot
// be run, now or later, the error or what stop gets is a [child.ErrStart].
func NewCommand(line string, stop func(error)) (*Command, error) {
	return &Command{line: line, stop: stop}, child.Check(line, judge.Client)
}

// Name implements [recorder.Client].
func (c *Command) Name() string { return c.line }

// Close ends the processes.
func (c *Command) Close() error {
	c.idle.Close()
	return nil
}

// Open implements [recorder.Client].
func (c *Command) Open(ctx context.Context, opening recorder.Opening, reply func(recorder.Reply)) (conversation recorder.Conversation, err error) {
	p, err := c.take()
	if err != nil {
		return nil, err
	}
	if p != nil {
		conversation, err = c.converse(ctx, p, opening, reply)
	}
	// A client may serve one terminal, and exit after its `done`.
	if p == nil || err != nil && p.Retired() {
		if p, err = child.Start(c.line, judge.Client); err == nil {
			conversation, err = c.converse(ctx, p, opening, reply)
		}
	}
	if errors.Is(err, child.ErrStart) {
		c.stop(err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.opened = c.opened || err == nil; errors.Is(err, context.Canceled) {
		c.hangs++
	}
	return conversation, err
}

// take returns an idle process, or nil.
func (c *Command) take() (*child.Process, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.opened && c.hangs >= hopelessHangs {
		return nil, &recorder.Breakdown{Kind: recorder.Hang, Detail: fmt.Sprintf("not tried, as it never got ready in the first %d cases", hopelessHangs)}
	}
	return c.idle.Take(), nil
}

func (c *Command) converse(ctx context.Context, p *child.Process, opening recorder.Opening, reply func(recorder.Reply)) (recorder.Conversation, error) {
	process.ResetPeakMemory(p.Pid())
	return Converse(ctx, func(ctx context.Context, messages <-chan any, take func(child.Reply) bool) error {
		err := p.Converse(ctx, messages, take)
		if err == nil {
			c.idle.Put(p)
		}
		return err
	}, Open(opening), func() int64 { return process.PeakMemory(p.Pid(), relay.Is) }, reply)
}
