package doctor_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shellac-harness/shellac/harness/doctor"
	"github.com/shellac-harness/shellac/recorder/shelltest"
)

// fillers are ten lines of harmless start-up code, with blocks that must be kept whole.
var fillers = map[string]string{
	"bash": "export V_N='it'\\''s' # done (\nf_N() {\n  case $1 in\n    a) echo \"fi }\" ;;\n  esac\n}\nif [ -d ~ ]; then\n  : <<E\nif it's\nE\nfi\n",
	"zsh":  "export V_N=${#path}\nf_N() {\n  for x in a b; do\n    print $x\n  done\n}\nlist_N=(\n  done b\n)\n[[ -d ~ ]] &&\n  : ok\n",
	"fish": "set -gx V_N 'it\\'s' # end\nfunction f_N\n  switch $argv[1]\n    case a\n      echo end\n  end\nend\nif test -d ~\n  true\nelse if false\nend\n",
	"pwsh": "$env:V_N = 'it''s' # {\nfunction f_N\n{\n  \"a `\" }\"\n}\nif ($HOME) {\n  $null = 1\n}\nelse { }\n<# it's\n#>\n",
}

func filler(shell string, from int) (text string) {
	for n := from; n < from+3; n++ {
		text += strings.ReplaceAll(fillers[shell], "_N", fmt.Sprint("_", n))
	}
	return text
}

func makeHome(t *testing.T, files map[string]string) string {
	t.Helper()
	home, _ := filepath.EvalSymlinks(t.TempDir())
	for name, text := range files {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		var err error
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			err = os.Symlink(target, path)
		} else {
			err = os.WriteFile(path, []byte(strings.ReplaceAll(text, "@HOME@", home)), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return home
}

func snapshot(home string) map[string]string {
	all := map[string]string{}
	_ = filepath.WalkDir(home, func(path string, entry fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		info, _ := entry.Info()
		all[path] = fmt.Sprint(info.Mode(), info.ModTime(), string(data))
		return nil
	})
	return all
}

func examine(t *testing.T, shell, integration, home string) *doctor.Diagnosis {
	t.Helper()
	before := snapshot(home)
	d, err := doctor.Examine(t.Context(), doctor.Params{
		Cell: shelltest.Cell(t, shell, integration, "plain"), Home: home, Env: []string{"PATH=" + os.Getenv("PATH")}, Timeout: time.Minute, Progress: func(int) {},
	})
	if err != nil {
		t.Fatal(err)
	}
	if !maps.Equal(before, snapshot(home)) {
		t.Error("the home has changed")
	}
	return d
}

// wantCauses takes each as FILE and then the text of its one line.
func wantCauses(t *testing.T, d *doctor.Diagnosis, home string, want ...string) {
	t.Helper()
	if d.Healthy() || !d.Mended || len(d.Causes) != len(want)/2 {
		t.Fatalf("got %+v", d)
	}
	for i, c := range d.Causes {
		data, _ := os.ReadFile(c.File)
		if line := strings.Split(string(data), "\n")[c.Line-1]; strings.TrimPrefix(c.File, home+"/") != want[2*i] || strings.TrimSpace(line) != want[2*i+1] || c.EndLine != c.Line {
			t.Errorf("got %+v, want %q", c, want[2*i:2*i+2])
		}
	}
}

func TestNamesTheLineInASourcedFile(t *testing.T) {
	for _, c := range []struct{ shell, rc, load, file, around, bad string }{
		{"bash", ".bashrc", "PROMPT_COMMAND='history -a'; echo x >> @HOME@/log\nfor f in ~/.bashrc.d/*; do\n  . \"$f\"\ndone\n", ".bashrc.d/20-history", "if true; then\n  x=1\n  %s\nfi\n", "HISTTIMEFORMAT='%F '"},
		{"zsh", ".zshrc", "setopt incappendhistory; HISTFILE=~/h SAVEHIST=9\nD=@HOME@/dotfiles\nsource $D/more.zsh\n", "dotfiles/more.zsh", "%s\n", "precmd() { print hook }"},
		{"fish", ".config/fish/config.fish", "source (status dirname)/more.fish\n", ".config/fish/more.fish", "if true\n  %s\nend\n", "function p --on-event fish_postexec; echo hook; end"},
		{"pwsh", ".config/powershell/profile.ps1", ". \"$PSScriptRoot/more.ps1\"\n", ".config/powershell/more.ps1", "%s\n", "Set-Alias sh Write-Output"},
	} {
		t.Run(c.shell, func(t *testing.T) {
			t.Parallel()
			files := map[string]string{c.rc: filler(c.shell, 0) + c.load + filler(c.shell, 3), c.file: filler(c.shell, 6)}
			if d := examine(t, c.shell, "vscode", makeHome(t, files)); !d.Healthy() {
				t.Errorf("a healthy home: %+v", d)
			}
			files[c.file] += fmt.Sprintf(c.around, c.bad) + filler(c.shell, 9)
			home := makeHome(t, files)
			wantCauses(t, examine(t, c.shell, "vscode", home), home, c.file, c.bad)
		})
	}
}

func TestFindsEachOfSeveralCauses(t *testing.T) {
	outside := makeHome(t, map[string]string{"company.sh": "x=1\nexec sh\ny=2\n"})
	home := makeHome(t, map[string]string{
		".bashrc":          "-> .dotfiles/bashrc",
		".dotfiles/bashrc": "a=1\nread -r -p 'Update? ' answer; exit\nb=2\nif true; then\n  . " + outside + "/company.sh\nfi\n",
	})
	wantCauses(t, examine(t, "bash", "shellac", home), home,
		".dotfiles/bashrc", "read -r -p 'Update? ' answer; exit", outside+"/company.sh", "exec sh")
}

func TestFollowsAMovedZdotdir(t *testing.T) {
	home := makeHome(t, map[string]string{".zshenv": "export ZDOTDIR=~/.config/z\n", ".config/z/.zshrc": "a=1\nexit 3\nb=2\n"})
	wantCauses(t, examine(t, "zsh", "shellac", home), home, ".config/z/.zshrc", "exit 3")
}

func TestOnlyWarnsOfTheScriptAndOfLegalStreams(t *testing.T) {
	for shell, warning := range map[string]string{"bash": "with no start-up files too", "zsh": "right prompt"} {
		d := examine(t, shell, "vscode", makeHome(t, map[string]string{".zshrc": "RPROMPT=right\n"}))
		if !d.Healthy() || !strings.Contains(fmt.Sprint(d.Checks), warning) {
			t.Errorf("%s: %+v", shell, d)
		}
	}
}

func TestKeepsAnUpdateAndAnAgentsNoteFromTheRealHome(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	const git = "git -C ~/.framework -c user.name=test -c user.email=test@example.com "
	home := makeHome(t, map[string]string{
		".framework/init.sh": "x=1\n",
		".ssh/agent":         "SSH_AGENT_PID=1\n",
		".ssh/id":            "PRIVATE KEY\n",
		// Whatever does not work in the copy ends the shell.
		".bashrc": "echo 2 > ~/.ssh/agent && echo 3 > ~/.ssh/new && test -L ~/.ssh/id && test -s ~/.ssh/id || exit\n" +
			git + "cat-file -e HEAD:init.sh && echo $RANDOM > ~/.framework/init.sh && " + git + "commit -qam update --allow-empty || exit\n",
	})
	setUp := exec.Command("bash", "-c", git+"init -q && "+git+"add . && "+git+"commit -qm first")
	setUp.Env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
	if out, err := setUp.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if d := examine(t, "bash", "shellac", home); !d.Healthy() {
		t.Errorf("%+v", d)
	}
}
