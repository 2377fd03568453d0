package recorder

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

// caller makes a take's requests of a client, and records what comes of them.
type caller struct {
	Live
	// ctx is done when the client has broken down, with that as its cause.
	ctx     context.Context
	stop    context.CancelCauseFunc
	link    *link
	session *terminal.Session
	note    func(cast.Code, string)

	// opened is closed once Open has returned, and has set pending.
	opened  chan struct{}
	pending Conversation
	// conversation is nil until the client is ready, and once it is closed.
	conversation Conversation
	replies      chan Reply

	// step is the one that a breakdown belongs to.
	step     int
	requests []*request
	// lose is the step whose text a simulated fault loses: the last that runs, so
	// that the truth of the others holds.
	lose int

	sampled                 time.Time
	startMemory, peakMemory int64
}

func newCaller(ctx context.Context, l Live, plan scenarios.Plan) *caller {
	c := &caller{Live: l, opened: make(chan struct{}), replies: make(chan Reply, mostAnswers)}
	c.ctx, c.stop = context.WithCancelCause(ctx)
	c.link = &link{input: l.Simulate.Input(), limit: l.Timeout, broke: c.stop}
	c.link.output = l.Simulate.Output(c.link)
	for _, action := range plan.Actions {
		if action.Verb == scenarios.Run && action.Truth.Ends() {
			c.lose = action.Step
		}
	}
	return c
}

// open does not wait: the client is ready only once the shell has started.
func (c *caller) open(opening Opening) {
	go func() {
		defer close(c.opened)
		conversation, err := c.Client.Open(c.ctx, opening, c.reply)
		if err != nil {
			c.stop(asBreakdown(err))
			return
		}
		c.pending = conversation
	}()
}

func (c *caller) reply(r Reply) {
	if r.Err != nil {
		c.stop(asBreakdown(r.Err))
		return
	}
	select {
	case c.replies <- r:
	default:
		c.stop(errFlood())
	}
}

func (c *caller) attach(session *terminal.Session) {
	c.session, c.note = session, session.Note
	c.link.attach(session)
	context.AfterFunc(c.ctx, func() { _ = c.link.conn.Close() })
}

// awaitReady moves bytes until Open has returned.
func (c *caller) awaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, &Breakdown{Hang, fmt.Sprintf("it was not ready %v after the shell started", c.Timeout)})
	defer cancel()
	err := c.session.Until(ctx, func() bool {
		select {
		case <-c.opened:
			c.conversation, c.pending = c.pending, nil
		default:
		}
		return c.conversation != nil
	})
	if err == nil {
		c.sampleMemory()
		c.startMemory = c.peakMemory
	}
	return err
}

// close ends a conversation that went well.
func (c *caller) close() error {
	ctx, cancel := context.WithTimeoutCause(c.ctx, c.Timeout, &Breakdown{Hang, fmt.Sprintf("it was not done %v after `close`", c.Timeout)})
	defer cancel()
	if err := c.catchUp(ctx); err != nil {
		return err
	}
	err := c.conversation.Close(ctx)
	if c.conversation = nil; err != nil {
		return cmp.Or(context.Cause(ctx), asBreakdown(err))
	}
	c.takeReplies()
	return context.Cause(c.ctx)
}

// hangUp ends whatever is left.
func (c *caller) hangUp() {
	c.stop(nil)
	<-c.opened
	if conversation := cmp.Or(c.conversation, c.pending); conversation != nil {
		_ = conversation.Close(c.ctx)
	}
	if c.link.conn != nil {
		_ = c.link.conn.Close()
	}
}

// patience is how long the client may do nothing while nothing else goes on.
func (c *caller) patience() time.Duration { return max(c.Timeout/4, time.Second) }

// until moves bytes until done is true, or else nothing has passed for limit
// with the terminal at least as settled as least. It reports which.
func (c *caller) until(ctx context.Context, limit time.Duration, least terminal.State, done func() bool) (met bool, _ error) {
	err := c.session.Until(ctx, func() bool {
		c.takeReplies()
		if time.Since(c.sampled) > 250*time.Millisecond {
			c.sampleMemory() // A client that runs out of memory cannot be asked afterwards.
		}
		if met = done(); !met && c.session.Look(least) < least {
			c.link.lastTraffic = time.Now()
		}
		return met || time.Since(c.link.lastTraffic) > limit
	})
	return met, err
}

func (c *caller) sampleMemory() {
	c.peakMemory, c.sampled = max(c.peakMemory, c.conversation.Memory()), time.Now()
}

// await is [terminal.Session.Await]. A shell that has put a question to the
// client's terminal looks idle until the reply is in.
func (c *caller) await(ctx context.Context, least terminal.State) (terminal.State, error) {
	for {
		state, err := c.session.Await(ctx, least)
		if err != nil || !c.link.queried || state == terminal.Gone {
			return state, err
		}
		_, err = c.until(ctx, c.patience()/2, terminal.Busy, func() bool { return !c.link.queried })
		if c.link.queried = false; err != nil {
			return state, err
		}
	}
}

// catchUp waits until an [Emulator] has taken in the output so far.
func (c *caller) catchUp(ctx context.Context) error {
	if _, emulates := c.conversation.(Emulator); !emulates || c.link.probing {
		return nil
	}
	c.link.probe()
	_, err := c.until(ctx, c.patience(), terminal.Busy, func() bool {
		_, gone := c.session.Exited()
		return gone || !c.link.probing
	})
	return err
}

// press has the client send keys, and waits until they have come.
func (c *caller) press(ctx context.Context, keys string) error {
	c.link.expect()
	c.conversation.Text(keys)
	// The replies to the shell's queries may come in between.
	came, err := c.until(ctx, c.patience(), terminal.Busy, func() bool { return holdsInOrder(c.link.keys, keys) })
	if err == nil && !came {
		return &Breakdown{Hang, fmt.Sprintf("the keys %s did not reach the shell within %v", cast.Quote(keys), c.patience())}
	}
	return err
}

func holdsInOrder(input []byte, keys string) (found bool) {
	for i := range len(keys) {
		if _, input, found = bytes.Cut(input, []byte{keys[i]}); !found {
			return false
		}
	}
	return true
}

func (c *caller) resize(ctx context.Context, action scenarios.Action) error {
	if c.link.expect(); !c.conversation.Resize(action.Size) {
		return &Error{Cause: Missing, Text: "this client cannot be asked to resize its terminal"}
	}
	return c.session.Until(ctx, func() bool {
		cols, rows := c.session.Screen.Size()
		return action.Size == cast.Size{Cols: cols, Rows: rows}
	})
}
