//go:build linux || darwin

package terminal

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
	"time"

	creack "github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/shellac-harness/shellac/cast"
)

// pty is both ends of a terminal. The slave stays open here because only it
// can tell whether input is still queued.
type pty struct {
	files []*os.File
	// These are used raw: one poll serves output, input and wake-ups, with no
	// goroutine between a read and the look at the shell that follows it.
	master, slave, wakeRead, wakeWrite int
	slaveName                          string
}

// A child inherits an ignored signal but not a handled one. Where Shellac was
// started with SIGINT ignored, as in the background, Ctrl+C must still work.
var unignoreSignals = sync.OnceFunc(func() {
	for _, sig := range []os.Signal{unix.SIGINT, unix.SIGHUP} {
		if signal.Ignored(sig) {
			signal.Notify(make(chan os.Signal, 1), sig)
		}
	}
})

func startOnPTY(cmd *exec.Cmd, size cast.Size) (_ *pty, err error) {
	unignoreSignals()
	master, slave, err := creack.Open()
	if err != nil {
		return nil, err
	}
	if master, err = unwatched(master); err != nil {
		return nil, errors.Join(err, slave.Close())
	}
	if slave, err = unwatched(slave); err != nil {
		return nil, errors.Join(err, master.Close())
	}
	p := &pty{files: []*os.File{master, slave}, master: int(master.Fd()), slave: int(slave.Fd()), slaveName: slave.Name()}
	defer func() {
		if err != nil {
			p.close()
		}
	}()
	wakeRead, wakeWrite, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.files, p.wakeRead, p.wakeWrite = append(p.files, wakeRead, wakeWrite), int(wakeRead.Fd()), int(wakeWrite.Fd())
	mode, err := unix.IoctlGetTermios(p.slave, getTermios)
	if err != nil {
		return nil, err
	}
	mode.Iflag |= unix.IUTF8
	err = errors.Join(unix.IoctlSetTermios(p.slave, setTermios, mode), p.resize(size),
		unix.SetNonblock(p.master, true), unix.SetNonblock(p.wakeWrite, true))
	if err != nil {
		return nil, err
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = slave, slave, slave
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	return p, cmd.Start()
}

// unwatched replaces a file by a copy that Go's poller does not know. That would
// otherwise wake a second thread for each read, and slow a flood by a tenth.
func unwatched(f *os.File) (*os.File, error) {
	defer f.Close()
	fd, err := unix.FcntlInt(f.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), f.Name()), nil
}

func (p *pty) close() {
	for _, f := range p.files {
		_ = f.Close()
	}
}

func (p *pty) resize(size cast.Size) error {
	return unix.IoctlSetWinsize(p.master, unix.TIOCSWINSZ, &unix.Winsize{Col: uint16(size.Cols), Row: uint16(size.Rows)})
}

// read and write return 0 when they would block.
func (p *pty) read(buffer []byte) int {
	n, _ := unix.Read(p.master, buffer)
	return max(n, 0)
}

func (p *pty) write(data []byte) int {
	n, _ := unix.Write(p.master, data)
	return max(n, 0)
}

func (p *pty) wake() { _, _ = unix.Write(p.wakeWrite, []byte{0}) }

func (p *pty) wait(limit time.Duration, writing bool) (readiness, error) {
	fds := []unix.PollFd{{Fd: int32(p.master), Events: unix.POLLIN}, {Fd: int32(p.wakeRead), Events: unix.POLLIN}}
	if writing {
		fds[0].Events |= unix.POLLOUT
	}
	if err := poll(fds, limit); err != nil && !errors.Is(err, unix.EINTR) {
		return readiness{}, err
	}
	ready := readiness{output: fds[0].Revents&unix.POLLIN != 0, woken: fds[1].Revents != 0}
	if ready.woken {
		_, _ = unix.Read(p.wakeRead, make([]byte, 256))
	}
	return ready, nil
}

// inputQueued uses poll because, on Linux, that first hands the line discipline
// what was written to the master. Ctrl+C has then become a signal.
func (p *pty) inputQueued() bool {
	fds := []unix.PollFd{{Fd: int32(p.slave), Events: unix.POLLIN}}
	return poll(fds, 0) != nil || fds[0].Revents&unix.POLLIN != 0
}

func (p *pty) foreground() int {
	group, _ := unix.IoctlGetInt(p.master, unix.TIOCGPGRP)
	return group
}

func (p *pty) localMode(flag uint64) bool {
	mode, err := unix.IoctlGetTermios(p.slave, getTermios)
	return err == nil && uint64(mode.Lflag)&flag != 0 // The field's type differs by system.
}

func (p *pty) canonical() bool { return p.localMode(unix.ICANON) }

func notifyResize(c chan<- os.Signal) { signal.Notify(c, unix.SIGWINCH) }

func (s *Session) secret() bool { return s.pty.canonical() && !s.pty.localMode(unix.ECHO) }

func (s *Session) job() func() bool {
	group := s.pty.foreground()
	if group > 0 && group != s.shellGroup() {
		return func() bool { return unix.Kill(-group, unix.SIGKILL) == nil }
	}
	// pwsh has no job control: its commands are in its own group.
	children := s.foregroundChildren(group)
	return func() (killed bool) {
		for _, pid := range children {
			killed = unix.Kill(pid, unix.SIGKILL) == nil || killed
		}
		return killed
	}
}

// guess tells the state where the kernel does not say what a process waits
// for. The shell has drawn a prompt if it owns the terminal, has left canonical
// mode, and has been quiet for a while since it answered the last key.
func (s *Session) guess() State {
	const promptQuiet, programQuiet = 50 * time.Millisecond, time.Second
	group := s.pty.foreground()
	quiet := min(time.Since(s.lastOutput), time.Since(s.lastInput))
	answered := s.lastOutput.After(s.lastInput) || quiet > programQuiet
	switch {
	case s.pty.inputQueued() || s.lastOutput.IsZero():
		return Busy
	case group == s.shellGroup() && !s.pty.canonical() && len(s.foregroundChildren(group)) == 0:
		if answered && quiet > promptQuiet {
			return Idle
		}
	case quiet > programQuiet:
		return Reading
	}
	return Busy
}
