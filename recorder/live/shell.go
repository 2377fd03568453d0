package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

var errClosed = errors.New("the shell was closed")

// Shell is a running shell. Any goroutine may use it; commands run in turn.
type Shell struct {
	opts   Options
	family scenarios.Shell
	input  *input
	// launch is nil where the caller prepared the shell's files.
	launch *launch.Launch
	// fallback says why the integration was given up.
	fallback error

	// life is done once the shell is closed, and served once nothing runs in it.
	life   context.Context
	end    context.CancelCauseFunc
	served chan struct{}
	queued chan struct{}
	closed func() error
	count  int

	mu    sync.Mutex
	queue []func()
	cwd   string
	// current is the lasting shell or, without one, the subprocess that is running.
	current *pane
}

// Start starts a shell, and waits for its first prompt. The context is for the
// start alone. The shell lasts until [Shell.Close].
func Start(ctx context.Context, opts Options) (_ *Shell, err error) {
	cell, err := opts.Cell()
	if err != nil {
		return nil, err
	}
	var env []string
	if !opts.CleanEnv {
		env = os.Environ()
	}
	how, err := opts.Own(env)
	if err != nil {
		return nil, err
	}
	if opts.Dir, err = filepath.Abs(opts.Dir); err != nil {
		return nil, err
	} else if info, err := os.Stat(opts.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("cannot start in %s: there is no such folder", opts.Dir)
	}
	prepared, err := launch.Prepare(launch.Unversioned(cell), how)
	if err != nil {
		return nil, err
	}
	prepared.Dir = opts.Dir
	s := newShell(cell.Shell, opts)
	if s.launch = prepared; !opts.Subprocess {
		err = s.start(ctx, prepared.Command, prepared.Nonce)
	}
	if _, late := errors.AsType[*StartError](err); late && !opts.NoFallback {
		s.fallback, s.opts.Subprocess, err = err, true, nil
	}
	go s.serve()
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Open is [Start] for a command that the caller has prepared, with the nonce
// that its integration was given. There is no fallback to a subprocess.
func Open(ctx context.Context, command terminal.Command, shell scenarios.Shell, nonce string, opts Options) (*Shell, error) {
	opts.Dir, opts.Subprocess = command.Dir, false
	s := newShell(shell, opts)
	err := s.start(ctx, command, nonce)
	go s.serve()
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func newShell(family scenarios.Shell, opts Options) *Shell {
	opts.Size = cmp.Or(opts.Size, cast.DefaultSize)
	opts.StartTimeout = cmp.Or(opts.StartTimeout, DefaultStartTimeout)
	s := &Shell{opts: opts, family: family, cwd: opts.Dir, served: make(chan struct{}), queued: make(chan struct{}, 1)}
	s.life, s.end = context.WithCancelCause(context.Background())
	s.input, s.closed = newInput(s.life, opts.Input), sync.OnceValue(s.close)
	return s
}

func (s *Shell) start(ctx context.Context, command terminal.Command, nonce string) error {
	if s.family.Family == "pwsh" {
		command.Argv = withKeyBindings(command.Argv)
	}
	p, err := newPane(command, nonce, s.opts, s.input)
	if err != nil {
		return err
	}
	if err := p.awaitStart(ctx); err != nil {
		p.Close()
		return err
	}
	s.current, s.cwd = p, cmp.Or(p.parser.Cwd(), s.cwd)
	return nil
}

// serve runs the requests in turn. In between it keeps reading the terminal,
// so that a background job is never held up by its own output.
func (s *Shell) serve() {
	defer close(s.served)
	for lasting := s.pane(); ; {
		if request := s.next(); request != nil {
			request()
			continue
		}
		if s.life.Err() != nil {
			if lasting != nil {
				lasting.Close()
			}
			return
		}
		if lasting != nil && !lasting.gone() {
			_ = lasting.Until(s.life, func() bool { return len(s.queued) > 0 || lasting.gone() })
		}
		select {
		case <-s.queued:
		case <-s.life.Done():
		}
	}
}

func (s *Shell) next() (request func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) > 0 {
		request, s.queue = s.queue[0], s.queue[1:]
	}
	return request
}

// Run runs a command, which may have several lines, and returns its answer.
// Whatever is on the line is cleared first. If the context ends or the command
// times out, it gets Ctrl+C, and then its process group is killed.
func (s *Shell) Run(ctx context.Context, command string) Answer {
	answer := make(chan Answer, 1)
	s.Go(ctx, command, func(a Answer) { answer <- a })
	return <-answer
}

// Go is [Shell.Run] without the wait. It calls done exactly once, before the
// next command starts, and done must not wait for the shell.
func (s *Shell) Go(ctx context.Context, command string, done func(Answer)) {
	request := func() {
		cwd := s.Cwd()
		answer := s.answer(ctx, command)
		answer.Command.Command, answer.Cwd = command, cmp.Or(answer.Cwd, cwd)
		done(answer)
	}
	s.mu.Lock()
	open := s.life.Err() == nil
	if open {
		s.queue = append(s.queue, request)
	}
	s.mu.Unlock()
	if !open {
		request()
		return
	}
	select {
	case s.queued <- struct{}{}:
	default:
	}
	s.post(func(*pane) {})
}

func (s *Shell) answer(ctx context.Context, command string) Answer {
	text, err := typable(command)
	if err = cmp.Or(context.Cause(s.life), context.Cause(ctx), err); err != nil {
		return notRun(err.Error())
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.life, func() { cancel(errClosed) })()
	if limit := s.opts.Timeout; limit > 0 {
		var stop func()
		ctx, stop = context.WithTimeoutCause(ctx, limit, fmt.Errorf("timed out after %v", limit))
		defer stop()
	}
	if s.opts.Subprocess {
		return s.runSubprocess(ctx, text)
	}
	if s.count++; s.opts.Counter && strings.TrimSpace(text) != "" {
		text = counted(s.family.Family, s.count) + text
	}
	p := s.pane()
	answer := p.run(ctx, text, keysFor(text, s.family))
	s.update(p, p.parser.Cwd())
	return answer
}

func (s *Shell) pane() *pane {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

func (s *Shell) update(current *pane, cwd string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current, s.cwd = current, cmp.Or(cwd, s.cwd)
}

func (s *Shell) post(f func(*pane)) {
	if p := s.pane(); p != nil {
		p.Post(func() { f(p) })
	}
}

// Send presses keys, for the command that is running or at the prompt.
func (s *Shell) Send(keys string) { s.post(func(p *pane) { p.press(keys) }) }

// Resize changes the terminal's size.
func (s *Shell) Resize(size cast.Size) { s.post(func(p *pane) { _ = p.Resize(size) }) }

// Cwd returns the folder that the last command left the shell in.
func (s *Shell) Cwd() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cwd
}

// Fallback returns the [*StartError] for which the commands run in subprocesses, or nil.
func (s *Shell) Fallback() error { return s.fallback }

// Close kills the shell and its jobs, and removes its scratch folder. A command
// that is running is answered as unfinished, and those that wait as not run.
func (s *Shell) Close() error { return s.closed() }

func (s *Shell) close() error {
	s.mu.Lock()
	s.end(errClosed)
	s.mu.Unlock()
	s.post(func(*pane) {})
	if <-s.served; s.launch != nil {
		return s.launch.Close()
	}
	return nil
}
