package scratch

import "io/fs"

// Each user has a temporary folder of their own.
func ours(fs.FileInfo) bool { return true }
