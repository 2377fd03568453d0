package report_test

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/harness/report"
)

func TestJUnitKeepsTextAndOwnsUpToAShortRun(t *testing.T) {
	file := filepath.Join(t.TempDir(), "junit.xml")
	write(t, report.JUnit(file, 5), hostile(), report.Result{Scenario: "a", Verdict: report.Pass}, report.Result{Scenario: "b", Verdict: report.Known})
	var got struct {
		Suites []struct {
			Tests    int      `xml:"tests,attr"`
			Errors   int      `xml:"errors,attr"`
			Skipped  int      `xml:"skipped,attr"`
			Failures []string `xml:"testcase>failure"`
		} `xml:"testsuite"`
	}
	data, _ := os.ReadFile(file)
	if err := xml.Unmarshal(data, &got); err != nil || len(got.Suites) != 2 {
		t.Fatalf("%v\n%s", err, data)
	}
	if s := got.Suites; !strings.Contains(s[0].Failures[0], markup+`\x00\x1b`) || s[1].Tests != 3 || s[1].Errors != 1 || s[1].Skipped != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestGitHubGetsNoCommandFromRecordedText(t *testing.T) {
	var log strings.Builder
	file := filepath.Join(t.TempDir(), "summary.md")
	write(t, report.GitHub(&log, file, 1), hostile())
	lines := strings.Split(strings.TrimSpace(log.String()), "\n")
	if len(lines) != 3 || lines[1] != "::"+strings.TrimPrefix(lines[0], "::stop-commands::")+"::" || !strings.HasPrefix(lines[2], "::error file=a%2Cb.yaml,line=7,title=fail ") {
		t.Errorf("got %q", lines)
	}
	if summary, _ := os.ReadFile(file); !strings.Contains(string(summary), "1 fail") || strings.Contains(string(summary), "<img") {
		t.Errorf("got %s", summary)
	}
}
