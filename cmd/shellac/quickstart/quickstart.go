// Package quickstart keeps testcontainers from reading every process of the
// machine while it is initialised, which on a busy Linux machine takes longer
// than all the rest of `shellac --help`. It does so to find its parent, whose
// start time goes into the id of a reaper that we do not use.
//
// Go initialises packages in the order of their import paths, as their imports
// allow. This one imports only os and sorts ahead of testcontainers, so it can
// point that search at a folder with no processes in it.
package quickstart

import "os"

// procRoot is the variable in which gopsutil takes the place of /proc.
const procRoot = "HOST_PROC"

var original, wasSet = os.LookupEnv(procRoot)

//nolint:gochecknoinits // It has to run between the initialisers of other packages.
func init() { _ = os.Setenv(procRoot, os.DevNull) }

// Done puts the environment back. Call it once all packages are initialised.
func Done() {
	if wasSet {
		_ = os.Setenv(procRoot, original)
	} else {
		_ = os.Unsetenv(procRoot)
	}
}
