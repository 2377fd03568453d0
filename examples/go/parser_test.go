package example

import (
	"testing"

	"github.com/shellac-harness/shellac/harness/shellactest"
	"github.com/shellac-harness/shellac/replayer"
)

// `go test -accept` would list its faults in known.yaml, and `go test -update` write goldens for a folder of recordings.
var params = shellactest.Params{
	Parser:    replayer.Go{Label: "example", Open: New, NoCommand: true},
	Chunkings: []string{"marks"},
	Shells:    []string{"bash"},
}

func TestOnRecordings(t *testing.T) {
	shellactest.Replay(t, params, "corpus:exit-codes.bash", "corpus:ctrl-c-capture-loss.bash", "corpus:subshell.bash", "corpus:swallowed-quote")
}

func TestOnARealShell(t *testing.T) {
	shellactest.Run(t, params, "output", "interrupt", "killed-shell")
}
