package child

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/segmentio/encoding/json"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Send writes one message as a JSON line.
type Send func(message any) error

// What one exchange may bring, besides a multiple of what was sent.
const (
	floodLines = 100_000
	floodBytes = 2 * maxLine
)

// Converse is an exchange with no time limit, in which each message is sent as
// it comes. It lasts until messages is closed and take has reported the last reply.
func (p *Process) Converse(ctx context.Context, messages <-chan any, take func(Reply) (last bool)) error {
	const forEver = 1 << 60
	return p.Exchange(ctx, forEver, func(send Send) error {
		for {
			select {
			case <-p.stopped:
				return nil
			case message, open := <-messages:
				if !open {
					return nil
				}
				if err := cmp.Or(send(message), p.writer.Flush()); err != nil {
					return err
				}
			}
		}
	}, take)
}

// Exchange runs write, and meanwhile passes each reply to take until that
// reports the last. A nil take waits for no reply.
//
// The process may stall for timeout, and a second more for each MiB that it
// has been given. If it hangs, crashes, floods or sends a bad line, the error
// is a [judge.Fault]. After any error the process is gone.
func (p *Process) Exchange(ctx context.Context, timeout time.Duration, write func(Send) error, take func(Reply) (last bool)) error {
	written := make(chan error, 1)
	x := exchange{Process: p, timeout: timeout, take: take, written: written, before: p.accepted.n.Load()}
	go func() { written <- p.write(write) }()
	err := x.wait(ctx)
	if err != nil {
		p.Kill()
	}
	if x.written != nil {
		<-written
	}
	return err
}

// write returns only the caller's own error. A broken pipe shows as the process's exit.
func (p *Process) write(write func(Send) error) error {
	encoder := json.NewEncoder(p.writer)
	encoder.SetEscapeHTML(false)
	err := write(func(message any) error {
		if err := encoder.Encode(message); err != nil {
			return err
		}
		_, err := p.writer.Write(nil) // The first error sticks.
		return err
	})
	if p.writer.Flush() != nil {
		return nil
	}
	return err
}

// exchange is one request and its replies.
type exchange struct {
	*Process
	timeout time.Duration
	// take is nil once the last reply has come, and written once all is sent.
	take    func(Reply) bool
	written <-chan error
	// before counts the bytes of earlier exchanges.
	before             int64
	gotLines, gotBytes int64
}

func (x *exchange) sent() int64 { return x.accepted.n.Load() - x.before }

func (x *exchange) wait(ctx context.Context) error {
	began, exited := time.Now(), x.exited
	timer := time.NewTimer(x.timeout)
	defer timer.Stop()
	for x.take != nil || x.written != nil {
		lines := x.lines
		if x.take == nil {
			lines = nil
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case err := <-x.written:
			if x.written = nil; err != nil {
				return err
			}
		case line, open := <-lines:
			if !open {
				return x.silenced()
			}
			if err := x.read(line); err != nil {
				return err
			}
		case <-exited:
			exited = nil
			timer.Reset(grace) // Its last lines may be on their way.
		case <-timer.C:
			if exited == nil {
				return x.silenced()
			}
			// Only reading counts as progress, as a process may chatter for ever.
			stalled := min(time.Since(began), x.accepted.idle())
			if left := x.timeout + time.Duration(x.sent()>>20)*time.Second - stalled; left > 0 {
				timer.Reset(left)
				continue
			}
			return x.fault(judge.Hang, "it did not finish within %s (does it flush each line?)", x.timeout)
		}
	}
	return nil
}

func (x *exchange) read(line []byte) error {
	x.gotLines, x.gotBytes, x.spoke = x.gotLines+1, x.gotBytes+int64(len(line)), true
	if sent := x.sent(); x.gotLines > floodLines+sent/8 || x.gotBytes > floodBytes+8*sent {
		return x.fault(judge.Flood, "it sent too much, and never finished; the last line: %s", cast.Quote(string(line)))
	}
	reply, err := ParseReply(line)
	if err != nil {
		return x.fault(judge.BadLine, "%v: %s", err, cast.Quote(string(line)))
	}
	if x.take(reply) {
		x.take = nil
	}
	return nil
}

// silenced explains why no more lines can come.
func (x *exchange) silenced() error {
	select {
	case _, open := <-x.lines:
		if !open && errors.Is(x.readErr, bufio.ErrTooLong) {
			return x.fault(judge.Flood, "it sent a line of more than %d MiB", maxLine>>20)
		}
	default:
	}
	if !within(grace, x.exited) {
		return x.fault(judge.Crash, "it closed its standard output")
	}
	x.Kill()
	if state := x.cmd.ProcessState; !x.spoke && x.notFound() {
		return x.cannotStart(fmt.Errorf("%s: %s", state, &x.tail))
	} else if state.Success() {
		return x.fault(judge.Crash, "it exited with work left to do; it must serve until its input ends")
	}
	return x.fault(judge.Crash, "it ended with %s", x.cmd.ProcessState)
}

// notFound reports that a shell did not find its program, or an interpreter its script.
func (p *Process) notFound() bool {
	if code := p.cmd.ProcessState.ExitCode(); code == 126 || code == 127 {
		return true
	}
	return slices.ContainsFunc(p.cmd.Args[1:], func(arg string) bool {
		_, err := os.Stat(arg)
		extension := filepath.Ext(arg)
		return errors.Is(err, fs.ErrNotExist) && len(extension) > 1 && !strings.ContainsAny(extension, " ()") &&
			!strings.HasPrefix(arg, "-") && strings.Contains(p.tail.String(), filepath.Base(arg))
	})
}

func (p *Process) fault(kind judge.Kind, format string, args ...any) error {
	p.Kill()
	detail := fmt.Sprintf(format, args...)
	if said := p.tail.String(); said != "" {
		detail += "\nits standard error:\n  " + strings.ReplaceAll(said, "\n", "\n  ")
	}
	return judge.Fault{Kind: kind, Blame: p.blame, Detail: detail}
}

// counter notes how much a process has taken in, and when.
type counter struct {
	io.Writer
	n    atomic.Int64
	last atomic.Pointer[time.Time]
}

func (c *counter) Write(p []byte) (int, error) {
	n, err := c.Writer.Write(p)
	c.n.Add(int64(n))
	c.last.Store(new(time.Now()))
	return n, err
}

func (c *counter) idle() time.Duration {
	if last := c.last.Load(); last != nil {
		return time.Since(*last)
	}
	return 1<<63 - 1
}
