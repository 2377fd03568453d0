package typescript_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/harness"
)

// A team's first day: see the faults, accept them, break the parser further, and watch the gate fail.
func TestGate(t *testing.T) {
	source, err := os.ReadFile("../../.node/out/examples/typescript/parser.js")
	if err != nil {
		t.Skip("needs @xterm/headless: run make tools-node")
	}
	modules, _ := filepath.Abs("../../.node/node_modules")
	t.Setenv("NODE_PATH", modules)
	t.Chdir(t.TempDir())
	gate := func(parser string, accept bool, want error, text string) {
		t.Helper()
		var out strings.Builder
		o := harness.Options{Settings: harness.DefaultSettings(), Accept: accept, Stdout: &out, Stderr: io.Discard}
		if o.Parser = "node parser.js"; os.WriteFile("parser.js", []byte(parser), 0o600) != nil {
			t.Fatal("cannot write the parser")
		}
		if err := harness.Replay(t.Context(), o, []string{"corpus:exit-codes.", "corpus:no-final-newline."}); !errors.Is(err, want) || !strings.Contains(out.String(), text) {
			t.Fatalf("got %v, want %v and %q:\n%s", err, want, text, &out)
		}
	}
	gate(string(source), false, harness.ErrFault, "wrong-output")
	gate(string(source), true, nil, "known")
	gate(string(source), false, nil, "known")
	gate(strings.Replace(string(source), "Number(arg)", "Number(arg) % 2", 1), false, harness.ErrFault, "wrong-exit")
}
