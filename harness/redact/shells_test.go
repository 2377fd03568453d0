package redact_test

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/harness/redact"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/scenarios"
)

// Each line editor echoes keys in its own way. The secrets are made of letters
// that nothing else on the screen has, so that a single one left is a leak.
func TestTypedIntoRealShells(t *testing.T) {
	const secret, password = "QZJ7QQZ7JJZQ77ZJQZ7JQJZZ7Q", "ZJ7Q"
	scenario, err := scenarios.NewCatalog().ParseScenario("typed.yaml", []byte(`
size: 40x12
steps:
  - run: echo padding-to-a-wrap ghp`+"_"+secret+`
    send: keys
  - run: echo ftp://me:`+password+`@db
    send: keys
`))
	if err != nil {
		t.Fatal(err)
	}
	for _, shell := range scenarios.DefaultShells() {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			cell, err := harness.Settings{Shells: []string{shell}}.Cell()
			if err != nil {
				t.Fatal(err)
			}
			file := filepath.Join(t.TempDir(), "typed.cast")
			err = atomicfile.Write(file, func(out io.Writer) error {
				_, err := recorder.Record(t.Context(), recorder.Job{Cell: cell, Plan: scenario.Plan(&cell.Shell, 0)}, out)
				return err
			})
			if e, ok := errors.AsType[*recorder.Error](err); ok && e.Cause == recorder.Missing {
				t.Skipf("needs %s: %v", shell, err)
			} else if err != nil {
				t.Fatal(err)
			}
			rec, err := cast.Open(file)
			if err != nil {
				t.Fatal(err)
			}
			out, in, _ := streams(t, rec, redact.Known{})
			vt.Tokens([]byte(out+in), func(token vt.Token) {
				if text := string(token.Data); token.Kind == vt.Text && strings.ContainsAny(text, "QZJ") || strings.Contains(text, password) {
					t.Errorf("%q is left at byte %d", text, token.Start)
				}
			})
			redacted, _, _ := redact.Recording(rec, redact.Known{})
			sameAnswers(t, rec, redacted, secret, password)
		})
	}
}
