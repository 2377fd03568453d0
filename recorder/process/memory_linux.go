package process

import (
	"bytes"
	"fmt"
	"os"
	"strings"
)

// PeakMemory adds up the most that a process and each of its descendants have
// had resident, in bytes. It leaves out those whose name skip reports.
func PeakMemory(pid int, skip func(argv0 string) bool) (total int64) {
	for _, pid := range append(Descendants(pid), pid) {
		args, _ := Read(pid, "cmdline")
		if name, _, _ := strings.Cut(string(args), "\x00"); skip(name) {
			continue
		}
		status, _ := Read(pid, "status")
		_, rest, _ := bytes.Cut(status, []byte("VmHWM:"))
		var kib int64
		_, _ = fmt.Sscan(string(rest), &kib)
		total += kib << 10
	}
	return total
}

// ResetPeakMemory has [PeakMemory] start again from what is resident now.
func ResetPeakMemory(pid int) {
	for _, pid := range append(Descendants(pid), pid) {
		_ = os.WriteFile(path(pid, "clear_refs"), []byte("5"), 0)
	}
}
