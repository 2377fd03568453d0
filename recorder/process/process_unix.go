//go:build linux || darwin

package process

import "golang.org/x/sys/unix"

func session(pid int) int {
	sid, _ := unix.Getsid(pid)
	return sid
}

func kill(pid int) error { return unix.Kill(pid, unix.SIGKILL) }
