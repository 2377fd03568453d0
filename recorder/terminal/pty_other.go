//go:build !linux && !darwin

package terminal

import (
	"os/exec"
	"time"

	"github.com/shellac-harness/shellac/cast"
)

// No session starts on these systems, so none of the methods is ever called.
type (
	pty   struct{}
	watch struct{}
)

func startOnPTY(*exec.Cmd, cast.Size) (*pty, error) { return nil, ErrUnsupported }

func (*pty) close()                                      {}
func (*pty) wake()                                       {}
func (*pty) resize(cast.Size) error                      { return ErrUnsupported }
func (*pty) read([]byte) int                             { return 0 }
func (*pty) write([]byte) int                            { return 0 }
func (*pty) wait(time.Duration, bool) (readiness, error) { return readiness{}, ErrUnsupported }
func (*Session) state(State) State                       { return Gone }

// Secret reports whether the terminal is set up as for a password.
func (*Session) Secret() bool { return false }

// KillJob kills the foreground job, and reports whether there was one.
func (*Session) KillJob() bool { return false }
