//go:build !linux && !darwin

package process

import "errors"

// No shell is started on these systems, so there is nothing to find.

func all() []int                   { return nil }
func session(int) int              { return -1 }
func startedWith(int, string) bool { return false }
func alive(int) bool               { return false }
func kill(int) error               { return errors.ErrUnsupported }
