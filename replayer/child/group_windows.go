package child

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// words splits as Windows does: double quotes group, and a backslash is part of a path.
func words(command string) ([]string, error) { return windows.DecomposeCommandLine(command) }

// StartGroup starts a command, and returns what kills it with all that it has started.
func StartGroup(cmd *exec.Cmd) (kill func(), _ error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
		_ = cmd.Process.Kill()
	}, nil
}
