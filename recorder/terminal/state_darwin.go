package terminal

import (
	"time"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TIOCGETA, unix.TIOCSETA

type watch struct{}

func (s *Session) state(State) State { return s.guess() }

func (*Session) stalled() bool { return false }

func (s *Session) shellGroup() int { return s.cmd.Process.Pid }

func (s *Session) foregroundChildren(group int) []int {
	procs, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	var children []int
	for i := range procs {
		if pid := int(procs[i].Proc.P_pid); pid != s.cmd.Process.Pid {
			children = append(children, pid)
		}
	}
	return children
}

func poll(fds []unix.PollFd, limit time.Duration) error {
	_, err := unix.Poll(fds, int((limit + time.Millisecond - 1).Milliseconds()))
	return err
}
