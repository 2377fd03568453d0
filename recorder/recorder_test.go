package recorder_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/process"
	"github.com/shellac-harness/shellac/recorder/shelltest"
)

// bytesOf joins a recording's events of one code.
func bytesOf(t *testing.T, rec *cast.Recording, code cast.Code) string {
	t.Helper()
	var all bytes.Buffer
	for e, err := range rec.Events {
		if err != nil {
			t.Fatal(err)
		}
		if e.Code == code {
			all.Write(e.Data)
		}
	}
	return all.String()
}

// With no marks to go by, a step lasts through silence, through a shell that is
// itself at work, and through a child that has left canonical mode.
func TestAStepLastsUntilTheShellReadsAgain(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish3", "fish4", "pwsh", "nu"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			rec := shelltest.Record(t, shelltest.Cell(t, shell, "none", "plain"), `
steps:
  - run: sh -c 'sleep .1; echo late-$((1+0))'
  - run: sh -c 'stty -icanon; sleep .1; stty icanon; echo late-$((1+1))'
  - run:
      default: for ((i = 0; i < 20000; i++)); do :; done; echo late-$((1+2))
      fish: for i in (seq 5000); true; end; echo late-(math 1+2)
      pwsh: Start-Sleep -Milliseconds 100; "late-$(1+2)"
      nu: sleep 100ms; print $"late-(1 + 2)"
`)
			shown := ""
			for e := range rec.Events {
				if e.Code == cast.Output {
					shown += string(e.Data)
				} else if e.Code == cast.StepEnd && !strings.Contains(shown, "late-"+string(e.Data)) {
					t.Errorf("step %s ended ahead of its output", e.Data)
				}
			}
			if ends := bytesOf(t, rec, cast.StepEnd); ends != "123" {
				t.Errorf("the steps that ended: %s", ends)
			}
		})
	}
}

func TestAShellWithNoLineEditor(t *testing.T) {
	rec := shelltest.Record(t, shelltest.Cell(t, "bash", "none", "plain"), `
rc: set +o emacs
steps:
  - run: sleep .1; echo late-$((1+0))
  - run: read name; echo "hello $name"
  - feed: you
`)
	if output := bytesOf(t, rec, cast.Output); !regexp.MustCompile(`(?s)late-1\r\n\$ read.*hello you\r\n\$ $`).MatchString(output) {
		t.Errorf("output: %q", output)
	}
}

func TestEveryByteIsKeptInBothDirections(t *testing.T) {
	rec := shelltest.Record(t, shelltest.Cell(t, "bash", "none", "plain"), `
steps:
  - run: printf 'a\377\000\234b\033[6n'; read -rsd R
`)
	if output := bytesOf(t, rec, cast.Output); !strings.Contains(output, "a\xff\x00\x9cb\x1b[6n") {
		t.Errorf("output: %q", output)
	}
	if input := bytesOf(t, rec, cast.Input); !regexp.MustCompile(`read -rsd R\r\x1b\[2;\dR$`).MatchString(input) {
		t.Errorf("the input lacks the reply to the query: %q", input)
	}
}

func TestTheShellGetsNothingOfThePerson(t *testing.T) {
	t.Setenv("PRIVATE_TOKEN", "hunter2")
	rec := shelltest.Record(t, shelltest.Cell(t, "bash", "shellac", "plain"), `steps: [{run: env}]`)
	if output := bytesOf(t, rec, cast.Output); strings.Contains(output, "hunter2") || !strings.Contains(output, "HOME="+rec.Meta.Home) {
		t.Errorf("the environment: %s", output)
	}
}

func TestNoProcessOrFolderOutlivesARecording(t *testing.T) {
	rec := shelltest.Record(t, shelltest.Cell(t, "bash", "none", "plain"), `
needs: setsid
steps:
  - run: mkdir -p locked/in; chmod 0 locked
  - run: sleep 100 & echo pid=$!; disown
  - run: (trap '' HUP TERM; sleep 100 & echo pid=$!)
  - run: setsid sh -c 'sleep 100 & echo pid=$!' | head -1
`)
	pids := regexp.MustCompile(`pid=(\d+)`).FindAllStringSubmatch(bytesOf(t, rec, cast.Output), -1)
	if len(pids) != 3 {
		t.Fatalf("started %v", pids)
	}
	for _, m := range pids {
		if pid, _ := strconv.Atoi(m[1]); process.Alive(pid) {
			t.Errorf("process %d is left", pid)
		}
	}
	if _, err := os.Stat(rec.Meta.Home); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the scratch home: %v", err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAFullDiskStopsAnEndlessCommand(t *testing.T) {
	job := shelltest.Job(t, shelltest.Cell(t, "bash", "none", "plain"), `steps: [{run: yes, timeout: 1h}]`)
	if _, err := recorder.Record(t.Context(), job, fullDisk{}); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("Record: %v", err)
	}
}

func TestAShellThatDiesAtItsStartIsShown(t *testing.T) {
	job := shelltest.Job(t, shelltest.Cell(t, "bash", "none", "plain"), `{rc: echo goodbye; exit 3, steps: [{run: "true"}]}`)
	_, err := recorder.Record(t.Context(), job, io.Discard)
	if e, ok := errors.AsType[*recorder.Error](err); !ok || !strings.Contains(e.Text, "status 3") || e.Screen[0] != "goodbye" {
		t.Errorf("Record: %#v", err)
	}
}
