//go:build !linux && !darwin

package terminal

import (
	"os"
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
func (*Session) secret() bool                            { return false }
func (*Session) job() func() bool                        { return nil }
func (*Session) stalled() bool                           { return false }
func (*pty) canonical() bool                             { return false }

func notifyResize(chan<- os.Signal) {}
