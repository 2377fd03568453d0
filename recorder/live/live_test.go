package live_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/live"
	"github.com/shellac-harness/shellac/recorder/process"
	"github.com/shellac-harness/shellac/recorder/shelltest"
)

func start(t *testing.T, shell string, o live.Options) *live.Shell {
	t.Helper()
	shelltest.Cell(t, shell, "shellac", "plain")
	o.Shell, o.Dir, o.StartTimeout = shell, t.TempDir(), time.Minute
	s, err := live.Start(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

var plain = launch.Choice{Theme: "plain"}

func want(t *testing.T, a live.Answer, ending, output string) {
	t.Helper()
	got := string(a.Status)
	if a.Exit != nil {
		got = strconv.Itoa(*a.Exit)
	}
	if got != ending || a.Output != output && a.Status != parser.NotRun {
		t.Errorf("%q: got %s and %q (%s), want %s and %q", a.Command.Command, got, a.Output, a.Note, ending, output)
	}
}

func TestOneRightAnswerForEachCommand(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish3", "fish4", "pwsh"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			s := start(t, shell, live.Options{Choice: plain})
			for _, c := range [][3]string{
				{"true", "0", ""}, {"touch never; echo )", "not-run", ""}, {`echo "open`, "not-run", ""},
				{"echo a\nsh -c 'echo b; exit 3'", "3", "a\nb\n"}, {"sh -c 'exit 7'", "7", ""}, {"echo x", "0", "x\n"}, {"echo x", "0", "x\n"},
				{"# nothing", "not-run", ""}, {"ls", "0", ""}, {"cd /", "0", ""},
			} {
				if c[0] == "# nothing" && shell == "zsh" {
					continue // At its prompt, # is a command.
				}
				want(t, s.Run(t.Context(), c[0]), c[1], c[2])
			}
			s.Send("junk")
			if a := s.Run(t.Context(), "echo clean"); a.Cwd != "/" || a.Output != "clean\n" {
				t.Errorf("on a dirty line: %+v", a)
			}
			if a := s.Run(t.Context(), "exit"); a.Status != parser.Unknown || !strings.Contains(a.Note, "died") {
				t.Errorf("exit: %+v", a)
			}
			want(t, s.Run(t.Context(), "true"), "not-run", "")
		})
	}
}

func TestTerminatesWhatIgnoresCtrlC(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var pid int
	s := start(t, "bash", live.Options{Choice: plain, OnOutput: func(text string) {
		if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil {
			pid = n
			cancel()
		}
	}})
	if a := s.Run(ctx, `sh -c 'trap "" INT; echo $$; exec sleep 3600'`); a.Status != parser.Unfinished || a.Exit != nil || process.Alive(pid) {
		t.Errorf("got %+v", a)
	}
	want(t, s.Run(t.Context(), "echo next"), "0", "next\n")
}

func TestLimitsAndRawOutput(t *testing.T) {
	if a := start(t, "bash", live.Options{Choice: plain, MaxLines: 4}).Run(t.Context(), "seq 9"); a.Output != "1\n2\n8\n9\n" || a.Omitted != 10 {
		t.Errorf("got %+v", a)
	}
	want(t, start(t, "bash", live.Options{Choice: plain, Counter: true}).Run(t.Context(), `printf '1%%\r99%%\n'`), "0", "99%\n")
	want(t, start(t, "bash", live.Options{Choice: plain, Raw: true}).Run(t.Context(), `printf '1%%\r99%%\n'`), "0", "1%\r99%\r\n")
}

func TestFallsBackAndRunsEachCommandOnce(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	if err := os.WriteFile(filepath.Join(home, ".bashrc"), []byte("exit 4\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := start(t, "bash", live.Options{})
	if why := s.Fallback(); why == nil || !strings.Contains(why.Error(), "exited with status 4") {
		t.Errorf("the cause is %v", why)
	}
	want(t, s.Run(t.Context(), "mkdir d; cd d; echo once >> log; exit 5"), "5", "")
	if a := s.Run(t.Context(), "cat log"); !a.Subprocess || a.Output != "once\n" {
		t.Errorf("got %+v", a)
	}
}

func Example() {
	ctx := context.Background()
	shell, err := live.Start(ctx, live.Options{Choice: launch.Choice{Shell: "bash", Theme: "plain"}})
	if err != nil {
		panic(err)
	}
	defer shell.Close()
	for _, command := range []string{"x=hello", "echo $x", `echo "open`} {
		answer := shell.Run(ctx, command)
		fmt.Printf("%s, succeeded: %v, %q\n", answer.Status, answer.Succeeded(), answer.Output)
	}
	// Output:
	// finished, succeeded: true, ""
	// finished, succeeded: true, "hello\n"
	// not-run, succeeded: false, ""
}
