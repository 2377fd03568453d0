//go:build linux || darwin

package process

import (
	"math"

	"golang.org/x/sys/unix"
)

// MaxFiles returns how many files this process may have open.
func MaxFiles() int {
	limit := unix.Rlimit{Cur: math.MaxInt32}
	_ = unix.Getrlimit(unix.RLIMIT_NOFILE, &limit)
	return int(min(limit.Cur, math.MaxInt32))
}

func session(pid int) int {
	sid, _ := unix.Getsid(pid)
	return sid
}

func kill(pid int) error { return unix.Kill(pid, unix.SIGKILL) }
