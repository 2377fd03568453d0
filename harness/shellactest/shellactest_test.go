package shellactest_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/harness/shellactest"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/replayer"
)

func TestRun(t *testing.T) {
	shellactest.Run(t, shellactest.Params{Shells: []string{"bash"}}, "ctrl-c-capture-loss")
}

// TestSuite is the user's test, which the others run as a process.
func TestSuite(t *testing.T) {
	var p shellactest.Params
	switch os.Getenv("SUITE_PARSER") {
	case "":
		return
	case "naive":
		p.Parser = replayer.Go{Label: "mine", Open: func(o parser.Options) io.WriteCloser { return parser.NewNaive(o) }}
	case "panics":
		p.Parser = replayer.Go{Label: "mine", Open: func(parser.Options) io.WriteCloser { panic("no luck") }}
	}
	shellactest.Replay(t, p, ".")
}

const stream = `[0,"o","\u001b]633;A\u0007$ \u001b]633;B\u0007get\r\n\u001b]633;E;get\u0007\u001b]633;C\u00071%\r100%\r\n\u001b]633;D;0\u0007"]`

func newSuite(t *testing.T, meta string) (goTest func(parser string, passes bool, want string, flags ...string)) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.cast", "b.cast"} {
		if err := os.WriteFile(name, []byte(`{"version":3,"term":{"cols":80,"rows":24}`+meta+"}\n"+stream), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return func(parser string, passes bool, want string, flags ...string) {
		t.Helper()
		cmd := exec.Command(self, append([]string{"-test.v", "-test.run=TestSuite"}, flags...)...)
		cmd.Env = append(os.Environ(), "SUITE_PARSER="+parser, "GORACE=atexit_sleep_ms=0")
		if out, err := cmd.CombinedOutput(); (err == nil) != passes || !strings.Contains(string(out), want) {
			t.Fatalf("%s %v: %v, want %q in:\n%s", parser, flags, err, want, out)
		}
	}
}

func TestGoldensAreThoseOfTheCommandLine(t *testing.T) {
	goTest := newSuite(t, "")
	goTest("reference", false, "go test -run '^TestSuite$/^a$' -update")
	goTest("reference", false, "would empty the folder", "-update", "-clean")
	goTest("reference", true, "PASS: TestSuite/a", "-update", "-test.run=TestSuite/a")
	if goldens, _ := filepath.Glob("*.golden"); len(goldens) != 1 {
		t.Fatalf("one subtest wrote %v", goldens)
	}
	o := harness.Options{Settings: harness.DefaultSettings(), Stdout: io.Discard, Stderr: io.Discard}
	if err := harness.Replay(t.Context(), o, []string{"a.cast"}); err != nil {
		t.Fatal(err)
	}
	o.Update = true
	if err := harness.Replay(t.Context(), o, []string{"b.cast"}); err != nil {
		t.Fatal(err)
	}
	goTest("reference", true, "PASS: TestSuite/b")
}

func TestKnownFailures(t *testing.T) {
	goTest := newSuite(t, `,"shellac":{"format":1,"truth":[{"step":1,"run":"get","output":"100%","exit":0}]}`)
	goTest("panics", false, "crash: panic: no luck")
	goTest("naive", false, "wrong-output")
	goTest("naive", true, "2 added", "-accept")
	goTest("naive", true, "PASS: TestSuite/b")
}
