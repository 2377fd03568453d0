// Command shellac-recorder is the part of Shellac that runs inside a container.
// On Linux, shellac sends a copy of itself. This program stands in where that
// would not run: from a Mac, from another architecture, or from a Go test.
package main

import (
	"fmt"
	"os"

	"github.com/shellac-harness/shellac/containers/wire"
)

func main() {
	if err := wire.Serve(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "shellac-recorder:", err)
		os.Exit(2)
	}
}
