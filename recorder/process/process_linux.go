package process

import (
	"bytes"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

func all() []int { return numbered("/proc") }

// Threads lists a process's threads, the main one first.
func Threads(pid int) []int { return numbered(path(pid, "task")) }

// Descendants lists a process's children, and theirs.
func Descendants(pid int) []int {
	var found []int
	for _, thread := range Threads(pid) {
		children, _ := Read(pid, "task/"+strconv.Itoa(thread)+"/children")
		for field := range bytes.FieldsSeq(children) {
			child, _ := strconv.Atoi(string(field))
			found = append(append(found, child), Descendants(child)...)
		}
	}
	return found
}

// Read returns a file of /proc/PID. It is called many times for each command,
// and makes half the system calls of os.ReadFile.
func Read(pid int, file string) ([]byte, error) {
	fd, err := unix.Open(path(pid, file), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	for data := make([]byte, 0, 512); ; data = append(data, 0)[:len(data)] {
		n, err := unix.Read(fd, data[len(data):cap(data)])
		if err != nil {
			return nil, err
		}
		if data = data[:len(data)+n]; len(data) < cap(data) {
			return data, nil
		}
	}
}

func startedWith(pid int, entry string) bool {
	environ, _ := Read(pid, "environ")
	return bytes.Contains(environ, []byte(entry+"\x00"))
}

// Alive reports whether a process exists and has not exited.
func Alive(pid int) bool {
	stat, err := Read(pid, "stat")
	// The state follows the program's name, which is in brackets and may hold any.
	return err == nil && !bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" Z"))
}

func path(pid int, file string) string { return "/proc/" + strconv.Itoa(pid) + "/" + file }

func numbered(dir string) []int {
	f, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer f.Close()
	names, _ := f.Readdirnames(0)
	var numbers []int
	for _, name := range names {
		if n, err := strconv.Atoi(name); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// Signalled reports whether a process has been sent a signal that it is about to take.
func Signalled(pid int) bool {
	status, _ := Read(pid, "status")
	mask := func(key string) uint64 {
		_, rest, _ := bytes.Cut(status, []byte("\n"+key+":\t"))
		hex, _, _ := bytes.Cut(rest, []byte("\n"))
		bits, _ := strconv.ParseUint(string(hex), 16, 64)
		return bits
	}
	return mask("ShdPnd")&^mask("SigBlk") != 0 && Alive(pid)
}
