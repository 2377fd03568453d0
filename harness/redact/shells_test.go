package redact_test

import (
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/harness/redact"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/recorder/shelltest"
	"github.com/shellac-harness/shellac/scenarios"
)

// Each line editor echoes keys in its own way. The secrets are made of letters
// that nothing else on the screen has, so that a single one left is a leak.
func TestTypedIntoRealShells(t *testing.T) {
	const secret, password = "QZJ7QQZ7JJZQ77ZJQZ7JQJZZ7Q", "ZJ7Q"
	const scenario = `
size: 40x12
steps:
  - run: echo padding-to-a-wrap ghp` + "_" + secret + `
    send: keys
  - run: echo ftp://me:` + password + `@db
    send: keys
`
	for _, shell := range scenarios.DefaultShells() {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			rec := shelltest.Record(t, shelltest.Cell(t, shell, "shellac", "plain"), scenario)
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
