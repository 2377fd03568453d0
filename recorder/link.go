package recorder

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/recorder/relay"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios/simulate"
)

// link moves bytes between the shell's terminal and the relay, and notes what
// the client types. Its plain fields belong to the session's goroutine.
type link struct {
	conn    *relay.Conn
	session atomic.Pointer[terminal.Session]
	input   *simulate.Input
	output  *simulate.Output
	// limit is how long the client may leave output unread.
	limit time.Duration
	broke func(error)

	// paced says that the step is one of `send: pieces`.
	paced    atomic.Bool
	sent     atomic.Int64
	received int64
	// lastTraffic is when anything last passed, in either direction.
	lastTraffic time.Time
	// queried says that the shell has asked the client's terminal a question,
	// and so only looks idle.
	queried bool

	// probing says that the reply to a probe of ours is due.
	probing bool

	// keys is the input since the last request, and typed is its text alone,
	// without white space but for Enter.
	keys, typed []byte
	tokenizer   vt.Tokenizer
	withheld    simulate.Fault
}

// mostInput is far more than any client types in one case.
const mostInput = 16 << 20

func (l *link) attach(session *terminal.Session) {
	session.Screen.Reply = func([]byte) { l.queried = true }
	l.session.Store(session)
	l.lastTraffic = time.Now()
	go func() {
		for total, entered := 0, false; ; {
			m, err := l.conn.Receive()
			if err != nil {
				return
			}
			if total += len(m.Data); total > mostInput {
				l.broke(&Breakdown{Flood, fmt.Sprintf("it typed more than %d MiB", mostInput>>20)})
				return
			}
			if entered && l.paced.Load() {
				l.awaitUnderWay()
			}
			entered = bytes.ContainsAny(m.Data, "\r\n")
			session.Post(func() { l.receive(session, m) })
		}
	}()
}

// awaitUnderWay holds the client's next piece until the shell has got to a hook,
// or is reading again. Which of them it meets is then no matter of chance.
func (l *link) awaitUnderWay() {
	look := func(s *terminal.Session) terminal.State { return s.Look(terminal.Sleeping) }
	for began := time.Now(); time.Since(began) < patience && onSession(l, look) < terminal.Sleeping; {
		time.Sleep(time.Millisecond)
	}
}

func (l *link) receive(session *terminal.Session, m relay.Message) {
	l.lastTraffic = time.Now()
	if m.Size != nil {
		_ = session.Resize(*m.Size)
		return
	}
	l.received += int64(len(m.Data))
	if before, after, found := bytes.Cut(m.Data, []byte(statusReply)); found && l.probing {
		m.Data, l.probing = append(before, after...), false
	}
	l.keys = append(l.keys, m.Data...)
	l.tokenizer.Feed(m.Data, func(t vt.Token) {
		switch {
		case t.Kind == vt.Text:
			l.typed = append(l.typed, squeeze(string(t.Data))...)
		case t.Kind != vt.Control:
			l.queried = false
		case t.Data[0] == '\r' || t.Data[0] == '\n':
			l.typed = append(l.typed, '\n')
		}
	})
	passed, dropped := l.input.Filter(m.Data)
	if session.Send(string(passed)); dropped != "" {
		l.withheld = dropped
	}
}

const statusQuery, statusReply = "\x1b[5n", "\x1b[0n"

// probe asks the client's terminal for its status. Neither the shell nor the
// recording sees the query or the reply.
func (l *link) probe() {
	l.probing, l.lastTraffic = true, time.Now()
	_ = l.output.Flush()
	_, _ = l.Write([]byte(statusQuery))
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// expect starts afresh on what the client types.
func (l *link) expect() {
	l.keys, l.typed, l.lastTraffic = nil, nil, time.Now()
	l.tokenizer = vt.Tokenizer{} // It may hold a lone Escape key.
}

func (l *link) observe(e cast.Event) {
	switch e.Code {
	case cast.Output:
		_, _ = l.output.Write(e.Data)
	case cast.Exit:
		_ = l.output.Flush()
		l.send(relay.Message{Exited: true, Status: e.Number()})
	default:
		return
	}
	l.lastTraffic = time.Now()
}

// Write passes output on. A client that is slow to read holds the shell up, as
// it would with no relay.
func (l *link) Write(p []byte) (int, error) {
	l.sent.Add(int64(len(p)))
	l.send(relay.Message{Data: p})
	return len(p), nil
}

func (l *link) send(m relay.Message) {
	_ = l.conn.SetWriteDeadline(time.Now().Add(l.limit))
	// Any other error means that the client has closed its terminal, which shows
	// in what it then fails to type.
	if err := l.conn.Send(m); errors.Is(err, os.ErrDeadlineExceeded) {
		l.broke(&Breakdown{Hang, fmt.Sprintf("it left the terminal's output unread for %v", l.limit)})
		_ = l.conn.Close()
	}
}

// State implements [terminal.Far].
func (l *link) State(least terminal.State, written, read int64) terminal.State {
	if read < l.sent.Load() {
		return terminal.Busy
	}
	return onSession(l, func(s *terminal.Session) terminal.State {
		state := s.Look(least)
		// The relay is about to exit with the shell, and that is what must be seen.
		if state == terminal.Gone || l.received < written || read < l.sent.Load() || l.output.Holds() {
			return terminal.Busy
		}
		return state
	})
}

// KillJob implements [terminal.Far].
func (l *link) KillJob() bool { return onSession(l, (*terminal.Session).KillJob) }

// Secret implements [terminal.Far].
func (l *link) Secret() bool { return onSession(l, (*terminal.Session).Secret) }

// onSession calls f on the session's goroutine. That may itself be waiting for
// the caller to read, so after a while the result is the zero value.
func onSession[T any](l *link, f func(*terminal.Session) T) (zero T) {
	s := l.session.Load()
	if s == nil {
		return zero
	}
	result := make(chan T, 1)
	s.Post(func() { result <- f(s) })
	select {
	case r := <-result:
		return r
	case <-time.After(100 * time.Millisecond):
		return zero
	}
}
