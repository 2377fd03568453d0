//go:build !linux

package process

// PeakMemory is 0, which means unknown: only Linux keeps the figure for another process.
func PeakMemory(int, func(string) bool) int64 { return 0 }

// ResetPeakMemory does nothing here.
func ResetPeakMemory(int) {}
