package process

import (
	"bytes"

	"golang.org/x/sys/unix"
)

func all() []int {
	procs, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	pids := make([]int, len(procs))
	for i := range procs {
		pids[i] = int(procs[i].Proc.P_pid)
	}
	return pids
}

func startedWith(pid int, entry string) bool {
	argsAndEnviron, _ := unix.SysctlRaw("kern.procargs2", pid)
	return bytes.Contains(argsAndEnviron, []byte(entry+"\x00"))
}

// Alive reports whether a process exists and has not exited.
func Alive(pid int) bool {
	const zombie = 5 // SZOMB in sys/proc.h
	proc, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	return err == nil && proc.Proc.P_stat != zombie
}
