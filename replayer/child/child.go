// Package child runs a parser or a client as a long-lived process that speaks
// JSON lines, and turns whatever goes wrong with it into a fault.
//
// The process has a group of its own, which is killed with it. Its lines are
// bounded, and the end of its standard error is kept for the fault.
package child

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/shellac-harness/shellac/replayer/judge"
)

// ErrStart is in the error for a command that cannot be run at all. That is a
// mistake in the command, and no fault of a subject.
var ErrStart = errors.New("cannot start")

// Process is a running subject. One goroutine at a time may use it.
type Process struct {
	command string
	blame   judge.Blame
	cmd     *exec.Cmd
	// kill ends the process and all that it has started.
	kill func()

	stdin, stdout, stderr *os.File
	writer                *bufio.Writer
	accepted              *counter
	// lines is closed when standard output ends, and readErr then says why.
	lines   chan []byte
	readErr error
	tail    tail
	// spoke says that a line has come.
	spoke bool

	exited, stopped chan struct{}
	readers         sync.WaitGroup
	stop            sync.Once
}

// Start runs a command, which is split into words as a shell would. Its faults
// are given the blame, and env is added to its environment.
func Start(command string, blame judge.Blame, env ...string) (*Process, error) {
	p := &Process{command: command, blame: blame, lines: make(chan []byte), exited: make(chan struct{}), stopped: make(chan struct{})}
	if err := p.start(env); err != nil {
		p.closePipes()
		return nil, p.cannotStart(err)
	}
	p.accepted = &counter{Writer: p.stdin}
	p.writer = bufio.NewWriterSize(p.accepted, 32<<10)
	p.readers.Go(p.readLines)
	p.readers.Go(func() { _, _ = io.Copy(&p.tail, p.stderr) })
	go func() {
		_ = p.cmd.Wait()
		p.kill() // What it left behind would hold its pipes open.
		close(p.exited)
	}()
	return p, nil
}

// Check returns an [ErrStart] if a command is malformed, or its program is missing.
func Check(command string, blame judge.Blame) error {
	argv, err := split(command)
	if err == nil {
		_, err = exec.LookPath(argv[0])
	}
	if err != nil {
		return (&Process{command: command, blame: blame}).cannotStart(err)
	}
	return nil
}

func (p *Process) cannotStart(why error) error {
	return fmt.Errorf("%w the %s `%s`: %w", ErrStart, p.blame, p.command, why)
}

func split(command string) ([]string, error) {
	// A path with spaces in it needs no quotes if it stands alone.
	if path, err := exec.LookPath(command); err == nil {
		return []string{path}, nil
	}
	argv, err := words(command)
	if err == nil && len(argv) == 0 {
		err = errors.New("the command is empty")
	}
	return argv, err
}

func (p *Process) start(env []string) error {
	argv, err := split(p.command)
	if err != nil {
		return err
	}
	// With pipes of our own, Wait does not close them while a last line is unread.
	var theirs [3]*os.File
	var errs [3]error
	theirs[0], p.stdin, errs[0] = os.Pipe()
	p.stdout, theirs[1], errs[1] = os.Pipe()
	p.stderr, theirs[2], errs[2] = os.Pipe()
	for _, end := range theirs {
		defer end.Close()
	}
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	p.cmd = exec.Command(argv[0], argv[1:]...)
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = theirs[0], theirs[1], theirs[2]
	p.cmd.Env = append(os.Environ(), env...)
	kill, err := StartGroup(p.cmd)
	p.kill = sync.OnceFunc(kill)
	return err
}

// maxLine holds the largest output that is judged, 8 MiB, however it is escaped.
const maxLine = 64 << 20

func (p *Process) readLines() {
	defer close(p.lines)
	scanner := bufio.NewScanner(p.stdout)
	scanner.Buffer(make([]byte, 64<<10), maxLine)
	for scanner.Scan() {
		select {
		case p.lines <- bytes.Clone(scanner.Bytes()):
		case <-p.stopped:
			return
		}
	}
	p.readErr = scanner.Err()
}

// grace is how long a process gets to end by itself, and its pipes to drain.
const grace = time.Second

// Pid returns the process's id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Retired reports whether a process that is gone had exited with status 0.
func (p *Process) Retired() bool { return p.cmd.ProcessState.Success() }

// Close ends the process's input, gives it a moment to exit, and kills what is
// left. It may be called again, and after a fault.
func (p *Process) Close() { p.end(grace) }

// Kill is [Process.Close] with no wait.
func (p *Process) Kill() { p.end(0) }

func (p *Process) end(patience time.Duration) {
	p.stop.Do(func() {
		close(p.stopped)
		if patience > 0 {
			_ = p.stdin.Close()
			within(patience, p.exited)
		}
		p.kill()
		<-p.exited
		drained := make(chan struct{})
		go func() { p.readers.Wait(); close(drained) }()
		within(grace, drained) // A daemon that left the group may hold the pipes for ever.
		p.closePipes()
	})
}

func (p *Process) closePipes() { _, _, _ = p.stdin.Close(), p.stdout.Close(), p.stderr.Close() }

// within reports whether done is closed before the time is up.
func within(limit time.Duration, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}

// tail keeps the end of standard error.
type tail struct {
	mu   sync.Mutex
	text []byte
	cut  bool
}

const tailBytes = 4096

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	if extra := len(t.text) - tailBytes; extra > 0 {
		t.text, t.cut = append(t.text[:0], t.text[extra:]...), true
	}
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(string(t.text), "\r\n", "\n"), "\uFFFD"))
	if t.cut {
		return "…" + text
	}
	return text
}
