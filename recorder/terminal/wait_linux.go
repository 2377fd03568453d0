package terminal

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/shellac-harness/shellac/recorder/process"
)

// wait is the system call that a thread is blocked in.
type wait struct {
	pid  int
	call int
	args [6]uint64
}

// running stands for the call of a thread that is in none, or cannot be seen.
const running = -1

func waitOf(pid, thread int) wait {
	w := wait{pid: pid, call: running}
	line, _ := process.Read(pid, "task/"+strconv.Itoa(thread)+"/syscall")
	fields := bytes.Fields(line)
	if len(fields) <= len(w.args) {
		return w
	}
	w.call, _ = strconv.Atoi(string(fields[0]))
	for i := range w.args {
		w.args[i], _ = strconv.ParseUint(string(fields[i+1]), 0, 64)
	}
	return w
}

func (w wait) sleeps() bool {
	return w.call == unix.SYS_NANOSLEEP || w.call == unix.SYS_CLOCK_NANOSLEEP
}

// inputs lists the descriptors on which the thread waits for input, and
// reports whether the wait has a time limit.
func (w wait) inputs() (fds []int, limited bool) {
	switch w.call {
	case unix.SYS_READ, unix.SYS_READV, unix.SYS_SPLICE:
		return []int{int(w.args[0])}, false
	case unix.SYS_PSELECT6, sysSelect:
		return w.selected(), w.args[4] != 0
	case unix.SYS_PPOLL:
		return w.polled(), w.args[2] != 0
	case sysPoll:
		return w.polled(), int32(w.args[2]) >= 0
	case unix.SYS_EPOLL_PWAIT, sysEpollWait:
		return w.epolled(), int32(w.args[3]) >= 0
	}
	return nil, false
}

// maxDescriptors bounds what is read of another process's memory.
const maxDescriptors = 1024

func (w wait) selected() (fds []int) {
	count := int(min(uint32(w.args[0]), maxDescriptors))
	set := w.memory(w.args[1], (count+7)/8)
	for fd := range min(count, 8*len(set)) {
		if set[fd/8]&(1<<(fd%8)) != 0 {
			fds = append(fds, fd)
		}
	}
	return fds
}

func (w wait) polled() (fds []int) {
	const entrySize = 8 // struct pollfd
	entries := w.memory(w.args[0], entrySize*int(min(w.args[1], maxDescriptors)))
	for ; len(entries) >= entrySize; entries = entries[entrySize:] {
		if binary.NativeEndian.Uint16(entries[4:])&unix.POLLIN != 0 {
			fds = append(fds, int(binary.NativeEndian.Uint32(entries)))
		}
	}
	return fds
}

func (w wait) epolled() (fds []int) {
	info, _ := process.Read(w.pid, fmt.Sprint("fdinfo/", w.args[0]))
	for line := range bytes.Lines(info) {
		var fd, events int
		if n, _ := fmt.Sscanf(string(line), "tfd: %d events: %x", &fd, &events); n == 2 && events&unix.EPOLLIN != 0 {
			fds = append(fds, fd)
		}
	}
	return fds
}

func (w wait) memory(address uint64, size int) []byte {
	fd, err := unix.Open("/proc/"+strconv.Itoa(w.pid)+"/mem", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	data := make([]byte, size)
	n, _ := unix.Pread(fd, data, int64(address))
	return data[:max(n, 0)]
}

func descriptorTarget(pid, fd int) string {
	target, _ := os.Readlink("/proc/" + strconv.Itoa(pid) + "/fd/" + strconv.Itoa(fd))
	return target
}
