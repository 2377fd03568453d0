package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/terminal"
)

func TestRecordsAPerson(t *testing.T) {
	for name, last := range map[string]string{"exit": "exit", "signal": "kill $PPID"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			if err := os.WriteFile(filepath.Join(home, ".bashrc"), []byte("PS1='ready> '"), 0o600); err != nil {
				t.Fatal(err)
			}
			sh, _ := exec.LookPath("sh")
			s, err := terminal.Start(terminal.Command{
				Argv: []string{sh, "-c", `was=$(stty -g); shellac record -i --shell bash --no-redact -o me.cast; [ "$was" = "$(stty -g)" ] && echo restored`},
				Env:  []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "GORACE=atexit_sleep_ms=0"}, Dir: home,
			}, cast.Size{Cols: 100, Rows: 30}, func(cast.Event) {})
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			send := func(keys, then string) {
				t.Helper()
				s.Send(keys)
				if err := s.Until(ctx, func() bool { return strings.Contains(strings.Join(s.Screen.Lines(), "\n"), then) }); err != nil {
					t.Fatalf("%q never came: %q", then, s.Screen.Lines())
				}
			}
			send("", "recording bash")
			send("", "ready>")
			send("read -rs -p \"$((6*7)) \" word; echo ${#word}-letters\r", "42")
			send("hunter2\r", "7-letters")
			if err := s.Resize(cast.Size{Cols: 90, Rows: 20}); err != nil {
				t.Fatal(err)
			}
			send("until [ \"$(stty size)\" = '20 90' ]; do :; done; echo $((9*10))-wide\r", "90-wide")
			send(last+"\r", "restored")
			data, _ := os.ReadFile(filepath.Join(home, "me.cast"))
			if text := string(data); !strings.Contains(text, "7-letters") || !strings.Contains(text, `"r","90x20"`) || strings.Contains(text, "hunter2") {
				t.Errorf("got %s", text)
			}
		})
	}
}
