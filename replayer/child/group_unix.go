//go:build unix

package child

import (
	"os/exec"
	"strings"
	"syscall"

	"mvdan.cc/sh/v3/shell"
	"mvdan.cc/sh/v3/syntax"
)

// words splits a simple command. A pipeline, a list or an assignment is left to sh.
func words(command string) ([]string, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil || len(file.Stmts) == 0 {
		return nil, err
	}
	if call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr); ok && len(file.Stmts) == 1 && len(call.Assigns) == 0 {
		if argv, err := shell.Fields(command, nil); err == nil {
			return argv, nil
		}
	}
	return []string{"/bin/sh", "-c", command}, nil
}

// StartGroup starts a command, and returns what kills it with all that it has started.
func StartGroup(cmd *exec.Cmd) (kill func(), _ error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill() // It may have moved to another group.
	}, cmd.Start()
}
