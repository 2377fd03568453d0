//go:build !linux && !darwin

package process

import (
	"errors"
	"math"
)

// MaxFiles returns how many files this process may have open.
func MaxFiles() int { return math.MaxInt32 }

// No shell is started on these systems, so there is nothing to find.

func all() []int                   { return nil }
func session(int) int              { return -1 }
func startedWith(int, string) bool { return false }
func kill(int) error               { return errors.ErrUnsupported }

// Alive reports whether a process exists and has not exited.
func Alive(int) bool { return false }
