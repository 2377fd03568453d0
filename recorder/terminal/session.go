// Package terminal runs a shell on a PTY, and knows without marks or sleeps
// when that shell is waiting for its next command.
package terminal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/recorder/process"
)

// ErrUnsupported is the error of [Start] on a system that has no PTY for it.
var ErrUnsupported = errors.New("shells can be run on Linux and macOS only; the offline commands (replay, parse, show, import, fuzz) work here")

// Command is a program to start.
type Command struct {
	// Argv begins with the program's path.
	Argv []string
	Env  []string
	Dir  string
	// Far is set where the program is a relay in front of the shell.
	Far Far
}

// State is what the processes on a terminal are doing. Each state is more
// settled than the one before.
type State int

// The states.
const (
	// Busy means at work, or waiting for something that cannot be told.
	Busy State = iota
	// Sleeping means that a program in the foreground is waiting for time to pass.
	Sleeping
	// Reading means that a program is waiting for input.
	Reading
	// Idle means that the shell's line editor is waiting for input.
	Idle
	// Gone means that the shell has exited.
	Gone
)

// Session is a shell on a terminal. Bytes move only while [Session.Until] or
// [Session.Await] runs. One goroutine uses it; others go through [Session.Post].
type Session struct {
	// Screen shows the output so far. It answers the shell's queries unless its
	// Reply is set to nil, for a real terminal to do so.
	Screen *vt.Terminal

	observe func(cast.Event)
	pty     *pty
	cmd     *exec.Cmd
	started time.Time
	reaped  chan struct{}
	gone    bool
	watch   watch
	far     Far
	written int64

	unsent                []byte
	buffer                []byte
	lastInput, lastOutput time.Time
	// signalled says that a key or a resize may have become a signal.
	signalled bool

	mu     sync.Mutex
	posted []func()
	closed bool
}

// Start runs a command as the leader of a new session. Observe gets each read,
// write and resize, and the shell's exit; it must not keep an event's data.
func Start(command Command, size cast.Size, observe func(cast.Event)) (*Session, error) {
	cmd := &exec.Cmd{Path: command.Argv[0], Args: command.Argv, Env: command.Env, Dir: command.Dir}
	p, err := startOnPTY(cmd, size)
	if err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", cmd.Path, err)
	}
	s := &Session{
		Screen: vt.New(size.Cols, size.Rows), observe: observe, pty: p, cmd: cmd, far: command.Far,
		started: time.Now(), reaped: make(chan struct{}), buffer: make([]byte, 64<<10),
	}
	s.Screen.Reply = func(reply []byte) {
		// A flood of queries from a program that reads no reply must not pile up.
		if len(s.unsent) < len(s.buffer) {
			s.unsent = append(s.unsent, reply...)
		}
	}
	go func() {
		defer close(s.reaped)
		_ = cmd.Wait()
		process.EndSession(cmd.Process.Pid)
		s.Post(s.exited)
	}()
	return s, nil
}

// Kill kills the shell and everything in its session. The state is soon [Gone].
func (s *Session) Kill() { _ = s.cmd.Process.Kill() }

// Close is [Session.Kill], and frees the terminal.
func (s *Session) Close() {
	s.Kill()
	s.mu.Lock()
	if !s.closed {
		s.closed = true
		s.pty.close() // On macOS a process cannot exit while its output is unread.
	}
	s.mu.Unlock()
	<-s.reaped
}

// Post has f called on the session's goroutine. Any goroutine may call it.
func (s *Session) Post(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.posted = append(s.posted, f)
		s.pty.wake()
	}
}

// Send queues keys for the terminal.
func (s *Session) Send(keys string) { s.unsent = append(s.unsent, keys...) }

// Resize changes the terminal's size.
func (s *Session) Resize(size cast.Size) error {
	s.Note(cast.Resize, size.String())
	s.Screen.Resize(size.Cols, size.Rows)
	s.signalled = true
	return s.pty.resize(size)
}

// Note passes an event of the caller's to the observer, in its place and time.
func (s *Session) Note(code cast.Code, data string) { s.emit(code, []byte(data)) }

// Exited reports whether the shell has exited and, if so, its status.
func (s *Session) Exited() (status int, gone bool) {
	if !s.gone {
		return 0, false
	}
	if wait, ok := s.cmd.ProcessState.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		return 128 + int(wait.Signal()), true
	}
	return s.cmd.ProcessState.ExitCode(), true
}

// Await moves bytes until the terminal is at least as settled as least, with
// all input taken and all output read, and returns its state.
func (s *Session) Await(ctx context.Context, least State) (State, error) {
	var state State
	err := s.Until(ctx, func() bool {
		state = s.Look(least)
		return state >= least
	})
	return state, err
}

// Look is [Session.Await] without the wait.
func (s *Session) Look(least State) (state State) {
	before := s.watch
	switch {
	case s.gone:
		return Gone
	case len(s.unsent) > 0:
		return Busy
	case s.far != nil:
		state = s.far.State(least, s.written, s.Screen.Offset())
	default:
		state = s.state(least)
	}
	// Output that was written before the shell went to wait may hold a query, so
	// the state counts only if there is none left to read.
	if state >= Reading && s.watch != before || state >= least {
		if s.read() {
			s.watch = before // What seemed a line editor may be a theme that awaits the reply.
			return Busy
		}
	}
	return state
}

// CancelLine presses Ctrl+C at a prompt, and waits for the next: sent together
// with a command, it can cut that short.
func (s *Session) CancelLine(ctx context.Context) error {
	shown := s.Screen.Offset()
	// zsh may hold the signal back until the next key, which it then drops. So
	// after no sign of life, a key comes that can be lost, and Ctrl+C again.
	for i, keys := range []string{"\x03", " ", "\x03"} {
		s.Send(keys)
		if _, err := s.Await(ctx, Idle); err != nil || i == 0 && s.Screen.Offset() > shown {
			return err
		}
	}
	return nil
}

// How long the terminal must be quiet before it is looked at: little at first,
// and more the longer a command takes.
const (
	shortestPause = 20 * time.Microsecond
	longestPause  = 10 * time.Millisecond
)

// Until moves bytes until done returns true. It asks when the terminal is
// quiet and, now and then, when it is not.
func (s *Session) Until(ctx context.Context, done func() bool) error {
	pause, asked := shortestPause, time.Now()
	reads := 0
	for ctx.Err() == nil {
		s.write()
		ready, err := s.pty.wait(pause, len(s.unsent) > 0)
		if err != nil {
			return err
		}
		if ready.woken {
			s.runPosted()
		}
		if ready.output && s.read() {
			// In a flood, setting a short timer for each read would cost as much as the read.
			reads++
			if pause = min(shortestPause+time.Duration(reads)*time.Microsecond, longestPause); s.lastOutput.Sub(asked) < 5*longestPause {
				continue
			}
		}
		if done() {
			return nil
		}
		pause, asked = min(pause+pause/2, longestPause), time.Now()
	}
	return context.Cause(ctx)
}

func (s *Session) emit(code cast.Code, data []byte) time.Time {
	now := time.Now()
	s.observe(cast.Event{Time: now.Sub(s.started), Code: code, Data: data})
	return now
}

func (s *Session) read() bool {
	n := s.pty.read(s.buffer)
	if n > 0 {
		s.lastOutput = s.emit(cast.Output, s.buffer[:n])
		_, _ = s.Screen.Write(s.buffer[:n])
	}
	return n > 0
}

func (s *Session) write() {
	if s.gone {
		s.unsent = nil
	}
	if len(s.unsent) == 0 {
		return
	}
	if n := s.pty.write(s.unsent); n > 0 {
		s.lastInput = s.emit(cast.Input, s.unsent[:n])
		s.signalled = s.signalled || bytes.ContainsAny(s.unsent[:n], "\x03\x1a\x1c")
		s.unsent, s.written = s.unsent[n:], s.written+int64(n)
	}
}

func (s *Session) runPosted() {
	s.mu.Lock()
	posted := s.posted
	s.posted = nil
	s.mu.Unlock()
	for _, f := range posted {
		f()
	}
}

func (s *Session) exited() {
	// What the shell left unread fits in the kernel's buffer. More than that
	// comes from a daemon that still holds the terminal.
	for i := 0; i < 1024 && s.read(); i++ {
		continue
	}
	s.gone = true
	status, _ := s.Exited()
	s.Note(cast.Exit, strconv.Itoa(status))
}

// readiness is what a wait on the terminal found.
type readiness struct{ output, woken bool }
