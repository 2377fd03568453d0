package report_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/harness/chromium"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/recorder/scratch"
	"github.com/shellac-harness/shellac/replayer/judge"
)

const markup = `</script><img src=x onerror="window.ran=1"><script>window.ran=1</script>]]><!--{{cases}}`

// hostile is a simulated failure with markup and control characters wherever text can stand.
func hostile() report.Result {
	text := markup + "\x00\x1b[2J\ufffe\xff\n::error::x\n"
	meta := &cast.Meta{Truth: []cast.Truth{{Step: 1, Run: text, Expect: cast.Expect{Output: &text}}}}
	return report.Result{
		Scenario: text, Cell: cast.Cell{Shell: markup, Integration: "i", Theme: markup}, Verdict: report.Fail, Subject: text, Reason: text, Diff: text, Again: text,
		Faults:  []judge.Fault{{Step: 1, Kind: judge.WrongOutput, Blame: judge.Parser, Offset: 5, Detail: text}},
		Answers: []judge.Answer{{Command: parser.Command{Command: text, Output: text}}}, File: "a,b.yaml", Line: 7,
		Source: cast.New(cast.Header{Size: cast.Size{Cols: 120, Rows: 5}, Meta: meta}, []cast.Event{
			{Code: cast.Output, Data: []byte("one\r\n\x1b]633;C\a" + markup)}, {Code: cast.Input, Data: []byte(text)},
		}),
	}
}

func write(t *testing.T, r report.Reporter, results ...report.Result) {
	t.Helper()
	for _, result := range results {
		if err := r.Add(result); err != nil {
			t.Fatal(err)
		}
	}
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
}

func browse(t *testing.T, file string) context.Context {
	if _, err := chromium.Find(); err != nil {
		t.Skip("needs chromium")
	}
	folder, err := scratch.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = folder.Remove() })
	ctx, stop, err := chromium.Start(t.Context(), folder.Path, folder.Tag())
	if err == nil {
		t.Cleanup(stop)
		err = chromedp.Do(ctx, chromedp.Navigate("file://"+file))
	}
	if err != nil {
		t.Fatal(err)
	}
	return ctx
}

func TestPageInChromium(t *testing.T) {
	results := []report.Result{hostile()}
	for i := range 5000 {
		results = append(results, report.Result{Scenario: fmt.Sprint("case-", i), Cell: cast.Cell{Shell: "bash", Integration: "i", Theme: "plain"}, Verdict: report.Pass})
	}
	file := filepath.Join(t.TempDir(), "report.html")
	write(t, report.HTML(file, len(results)), results...)
	// The page's policy would also stop a script. Without it, the page must still run none.
	page, _ := os.ReadFile(file)
	if err := os.WriteFile(file, []byte(strings.Replace(string(page), "Content-Security-Policy", "none", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx := browse(t, file)
	after := func(keys, expression string) string {
		t.Helper()
		err := chromedp.Do(ctx, chromedp.KeyEvent(keys))
		value, evalErr := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")"))
		if err != nil || evalErr != nil {
			t.Fatal(err, evalErr)
		}
		return value
	}
	const screen = `document.querySelector(".screen").textContent.trim()`
	for _, c := range [][3]string{
		{"", `[window.ran, document.images.length, document.scripts.length]`, ",0,2"},
		{"", `document.querySelector(".timeline").focus() ?? ` + screen, "one"},
		{kb.ArrowDown, screen, "one\n" + markup},
		{kb.Home, `document.querySelector("[aria-selected]").textContent`, "0.0000text" + report.OneLine("one\r\n")},
		{"", `document.querySelector("a[download]").href.split(",")[1].slice(0, 16)`, base64.StdEncoding.EncodeToString([]byte(`{"version":3`))},
		{"/", `[document.activeElement.id, document.activeElement.value = ""]`, "search,"},
		{"case-4999", `document.getElementById("matching").value`, "1 of 5001 cases"},
	} {
		if got := after(c[0], c[1]); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[1], got, c[2])
		}
	}
}
