// Package client speaks the client protocol to a program under test: JSON lines
// on the standard input and output of one long-lived process, for many
// terminals in turn.
//
//	→ {"type":"open","argv":["…"],"env":{…},"cwd":"…"}   ← {"type":"ready"}
//	→ {"type":"text","data":"…"}
//	→ {"type":"run","command":"…"}                       ← {"type":"command",…}
//	→ {"type":"close"}                                   ← {"type":"done"}
//
// Data is base64. Both sides ignore unknown types and keys.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/replayer/child"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Message is a line to a client.
type Message map[string]any

// Open returns the message that starts a conversation.
func Open(o recorder.Opening) Message {
	return Message{"type": "open", "argv": o.Argv, "env": o.Variables(), "cwd": o.Dir, "cols": o.Size.Cols, "rows": o.Size.Rows, "nonce": o.Nonce}
}

// Carrier takes messages to a client until they end, and its replies to take
// until that reports the last. Its error is a [judge.Fault] if the client is to blame.
type Carrier func(ctx context.Context, messages <-chan any, take func(child.Reply) (last bool)) error

// conversation is the protocol for one terminal.
type conversation struct {
	messages chan any
	memory   func() int64
	reply    func(recorder.Reply)
	abort    context.CancelCauseFunc

	// ready is closed when the client says so, with resizes set.
	ready   chan struct{}
	resizes bool
	closing atomic.Bool
	// ended is closed when the carrier has returned err.
	ended chan struct{}
	err   error
}

// backlog is how many messages may wait for a client that reads none. A take
// sends the next only once the last has had its effect, or is given up on.
const backlog = 1024

// Converse sends open, and returns once the client is ready. It does the work of
// [recorder.Client.Open] for any way of reaching a client.
func Converse(ctx context.Context, carry Carrier, open Message, memory func() int64, reply func(recorder.Reply)) (recorder.Conversation, error) {
	c := &conversation{messages: make(chan any, backlog), memory: memory, reply: reply, ready: make(chan struct{}), ended: make(chan struct{})}
	ctx, c.abort = context.WithCancelCause(ctx)
	c.send(open)
	go func() {
		defer close(c.ended)
		defer c.abort(nil)
		c.err = carry(ctx, c.messages, c.take)
		if fault, ok := errors.AsType[judge.Fault](c.err); ok {
			c.err = &recorder.Breakdown{Kind: string(fault.Kind), Detail: fault.Detail}
		}
		if c.err != nil && c.isReady() {
			reply(recorder.Reply{Err: c.err})
		}
	}()
	select {
	case <-c.ready:
		return c, nil
	case <-c.ended:
		return nil, c.err
	}
}

func (c *conversation) isReady() bool {
	select {
	case <-c.ready:
		return true
	default:
		return false
	}
}

func (c *conversation) take(r child.Reply) (last bool) {
	switch r.Type {
	case "ready":
		if !c.isReady() {
			var can struct{ Resize bool }
			_ = json.Unmarshal(r.Line, &can)
			c.resizes = can.Resize
			close(c.ready)
		}
	case "command":
		c.reply(recorder.Reply{Command: r.Answer.Command, NoCommand: r.Answer.NoCommand})
	case "done":
		if c.closing.Load() {
			return true
		}
		c.abort(&recorder.Breakdown{Kind: recorder.BadLine, Detail: "it sent `done` ahead of `close`"})
	}
	return false
}

func (c *conversation) send(m Message) {
	select {
	case c.messages <- m:
	default:
		c.abort(&recorder.Breakdown{Kind: recorder.Hang, Detail: "it has stopped reading its standard input"})
	}
}

func (c *conversation) Text(keys string)   { c.send(Message{"type": "text", "data": []byte(keys)}) }
func (c *conversation) Run(command string) { c.send(Message{"type": "run", "command": command}) }
func (c *conversation) Memory() int64      { return c.memory() }

func (c *conversation) Resize(size cast.Size) bool {
	if c.resizes {
		c.send(Message{"type": "resize", "cols": size.Cols, "rows": size.Rows})
	}
	return c.resizes
}

func (c *conversation) Close(ctx context.Context) error {
	defer context.AfterFunc(ctx, func() { c.abort(context.Cause(ctx)) })()
	c.closing.Store(true)
	c.send(Message{"type": "close"})
	close(c.messages)
	<-c.ended
	return c.err
}
