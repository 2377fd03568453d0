package protocol

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/segmentio/encoding/json"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/child"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Command is a [replayer.Parser] behind the protocol. It keeps one process for
// each recording that is parsed at the same time, and replaces any that breaks.
type Command struct {
	line       string
	knowsNonce atomic.Bool

	idle     child.Pool
	mu       sync.Mutex
	patience patience
}

// NewCommand returns the parser that a command line starts, which may stall
// for timeout on each recording. The error for a missing program is a
// [child.ErrStart].
func NewCommand(line string, timeout time.Duration) (*Command, error) {
	return &Command{line: line, patience: patience{timeout: timeout}}, child.Check(line, judge.Parser)
}

// Name implements [replayer.Parser].
func (c *Command) Name() string { return c.line }

// KnowsNonce reports whether the parser has said so in a done.
func (c *Command) KnowsNonce() bool { return c.knowsNonce.Load() }

// Close ends the processes. The next Parse would start another.
func (c *Command) Close() { c.idle.Close() }

// Parse implements [replayer.Parser].
func (c *Command) Parse(ctx context.Context, rec *cast.Recording) ([]judge.Answer, error) {
	p, timeout, err := c.take()
	if err != nil {
		return nil, err
	}
	began, fresh := time.Now(), p == nil
	if fresh {
		if p, err = child.Start(c.line, judge.Parser); err != nil {
			return nil, err
		}
	}
	answers, err := replayer.InTurn(rec, func(rec *cast.Recording) ([]judge.Answer, error) { return c.parse(ctx, p, timeout, rec) })
	if err != nil {
		p.Kill()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if fault, _ := errors.AsType[judge.Fault](err); fault.Kind == judge.Hang {
		c.patience.hangs++
	} else if err == nil {
		c.idle.Put(p)
		c.patience.answered(time.Since(began), fresh)
	}
	return answers, err
}

// take returns an idle process, or nil, and the time that it is given.
func (c *Command) take() (p *child.Process, _ time.Duration, _ error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.patience.spent() {
		detail := fmt.Sprintf("not tried, as it hung on each of the first %d recordings", hopelessHangs)
		return nil, 0, judge.Fault{Kind: judge.Hang, Blame: judge.Parser, Detail: detail}
	}
	p = c.idle.Take()
	return p, c.patience.next(p == nil), nil
}

func (c *Command) parse(ctx context.Context, p *child.Process, timeout time.Duration, rec *cast.Recording) (answers []judge.Answer, _ error) {
	s := &sender{}
	early := false
	err := p.Exchange(ctx, timeout, func(send child.Send) error {
		s.send = send
		s.request(request{Type: "start", Cols: rec.Cols, Rows: rec.Rows, Nonce: new(rec.Nonce())})
		return replayer.Feed(ctx, rec.Events, s)
	}, func(r child.Reply) bool {
		switch r.Type {
		case "command":
			answers = append(answers, r.Answer)
		case "done":
			var d done
			if json.Unmarshal(r.Line, &d) == nil && d.KnowsNonce {
				c.knowsNonce.Store(true)
			}
			early = !s.ending.Load()
		}
		return r.Type == "done"
	})
	if err == nil && early {
		return nil, judge.Fault{Kind: judge.BadLine, Blame: judge.Parser, Detail: "it sent done ahead of end, or twice for one recording"}
	}
	return answers, err
}

// sender is the sink that sends a recording's events. Its first error sticks.
type sender struct {
	send   child.Send
	err    error
	exited bool
	ending atomic.Bool
}

func (s *sender) request(r request) {
	if s.err == nil {
		s.err = s.send(r)
	}
}

func (s *sender) data(kind string, data []byte) {
	if len(data) > 0 {
		s.request(request{Type: kind, Data: data})
	}
}

func (s *sender) Write(data []byte) (int, error) {
	s.data("output", data)
	return len(data), s.err
}

func (s *sender) Input(keys []byte)     { s.data("input", keys) }
func (s *sender) Resize(cols, rows int) { s.request(request{Type: "resize", Cols: cols, Rows: rows}) }
func (s *sender) Exited()               { s.exited = true }

func (s *sender) Close() error {
	s.ending.Store(true)
	s.request(request{Type: "end", Exited: s.exited})
	return s.err
}
