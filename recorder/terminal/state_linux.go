package terminal

import (
	"cmp"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/shellac-harness/shellac/recorder/process"
)

const getTermios, setTermios = unix.TCGETS, unix.TCSETS

// watch is what has been learnt of a session's processes.
type watch struct {
	// shell is the first process to run a line editor on the terminal. It is
	// not the one that was started if that is a wrapper script.
	shell int
	// editor is the shell's thread that last waited for a key.
	editor int
	// plain says that the shell has only ever read whole lines, as dash does.
	// Its prompt cannot then be told from its `read` command.
	plain bool
}

// Sandboxed kernels such as gVisor have no such file.
var kernelTellsWaits = sync.OnceValue(func() bool {
	_, err := process.Read(os.Getpid(), "syscall")
	return err == nil
})

// state looks no further than it must to tell whether least is reached.
func (s *Session) state(least State) State {
	if !kernelTellsWaits() {
		return s.guess()
	}
	// This comes first: a process that takes the input after it is seen at work.
	queued := s.pty.inputQueued()
	if queued && least > Sleeping {
		return Busy
	}
	group := s.pty.foreground()
	// A process that a signal has woken looks blocked until a processor takes it up.
	if s.signalled {
		if process.Signalled(group) {
			return Busy
		}
		s.signalled = queued
	}
	if !queued && group == s.shellGroup() && s.watch.shell != 0 && s.shellReads() {
		canonical := s.pty.canonical()
		if s.watch.plain = s.watch.plain && canonical; canonical && !s.watch.plain {
			return Reading
		}
		return Idle
	}
	if least >= Idle && s.watch.shell != 0 {
		return Busy
	}
	state := Busy
	for _, pid := range append(s.foregroundChildren(group), s.cmd.Process.Pid) {
		if pid == s.watch.shell {
			continue
		}
		if waitOf(pid, pid).sleeps() {
			state = Sleeping
		}
		if queued || s.readingThread(pid) == 0 {
			continue
		}
		if plain := s.pty.canonical(); s.watch.shell == 0 && (!plain || pid == s.cmd.Process.Pid && s.pty.localMode(unix.ECHO)) {
			s.watch.shell, s.watch.plain = pid, plain
			return Idle
		}
		return Reading
	}
	return state
}

func (s *Session) stalled() bool {
	if shell := s.watch.shell; shell != 0 && s.pty.foreground() == s.shellGroup() && s.shellReads() {
		_, limited := waitOf(shell, s.watch.editor).inputs()
		return !limited
	}
	return slices.ContainsFunc(append(s.foregroundChildren(s.pty.foreground()), s.cmd.Process.Pid), func(pid int) bool {
		fds, limited := waitOf(pid, pid).inputs()
		return !limited && len(fds) == 1 && s.isTerminal(pid, fds[0]) && len(process.Threads(pid)) == 1
	})
}

func (s *Session) shellGroup() int {
	group, _ := unix.Getpgid(cmp.Or(s.watch.shell, s.cmd.Process.Pid))
	return group
}

func (s *Session) foregroundChildren(group int) []int {
	return slices.DeleteFunc(process.Descendants(cmp.Or(s.watch.shell, s.cmd.Process.Pid)), func(pid int) bool {
		theirs, _ := unix.Getpgid(pid)
		return theirs != group
	})
}

func (s *Session) shellReads() bool {
	shell := s.watch.shell
	if !s.reads(shell, s.watch.editor) {
		thread := s.readingThread(shell)
		if s.watch.editor = cmp.Or(thread, s.watch.editor); thread == 0 {
			return false
		}
	}
	// pwsh reads on a thread of its own, and its other threads never settle.
	if s.watch.editor != shell {
		return true
	}
	// fish highlights on other threads and then redraws, and fish 4 loses a
	// Ctrl+C that comes in between.
	others := process.Threads(shell)
	return len(others) == 1 || !slices.ContainsFunc(others, func(thread int) bool {
		return waitOf(shell, thread).call == running
	}) && s.reads(shell, shell)
}

func (s *Session) readingThread(pid int) int {
	for _, thread := range process.Threads(pid) {
		if s.reads(pid, thread) {
			return thread
		}
	}
	return 0
}

// reads reports whether a thread is blocked until the terminal has input.
func (s *Session) reads(pid, thread int) bool {
	w := waitOf(pid, thread)
	fds, limited := w.inputs()
	if !slices.ContainsFunc(fds, func(fd int) bool { return s.isTerminal(pid, fd) }) {
		return false
	}
	// A line editor also waits for a limited time while it holds keys back:
	// readline for the rest of a sequence, nu for the rest of a paste. It has
	// dealt with them once it has written something, or that time has passed.
	const longestHold = 600 * time.Millisecond
	if limited && !s.lastOutput.After(s.lastInput) && time.Since(s.lastInput) < longestHold {
		return false
	}
	// The descriptors were read from the thread's memory, so it must not have moved on.
	return w.call == unix.SYS_READ || waitOf(pid, thread) == w
}

func (s *Session) isTerminal(pid, fd int) bool {
	target := descriptorTarget(pid, fd)
	return target == s.pty.slaveName || target == "/dev/tty"
}

func poll(fds []unix.PollFd, limit time.Duration) error {
	timeout := unix.NsecToTimespec(limit.Nanoseconds())
	_, err := unix.Ppoll(fds, &timeout, nil)
	return err
}
