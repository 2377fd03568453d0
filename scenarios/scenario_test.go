package scenarios_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/shellac-harness/shellac/scenarios"
	"github.com/shellac-harness/shellac/scenarios/strict"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func planOf(t *testing.T, shell, yaml string) scenarios.Plan {
	t.Helper()
	c := scenarios.NewCatalog()
	s, err := c.ParseScenario("s.yaml", []byte(yaml))
	if err != nil {
		t.Fatal(err)
	}
	return s.Plan(must(c.Shells.Get(shell)), 0)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %.300v, want %q in it", err, want)
	}
}

// write puts files in a new folder, and returns that.
func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const (
	oneStep = "steps:\n  - run: echo a\n"
	expect  = oneStep + "    expect: "
)

func TestMistakesNameTheirLine(t *testing.T) {
	for _, c := range []struct{ yaml, want string }{
		{oneStep + "    expct: {exit: 0}", `3: unknown key "expct" (did you mean "expect"?)`},
		{"step:\n  - run: echo a", `1: unknown key "step" (did you mean "steps"?)`},
		{expect + "{exti: 0}", `3: unknown key "exti" (did you mean "exit"?)`},
		{expect + "{bash: {Output: a}}", `3: unknown key "Output" (did you mean "output"?)`},
		{expect + "{<<: {exti: 0}}", `3: unknown key "exti"`},
		{expect + "{exit: zero}", `3: "exit" must be a whole number, not "zero"`},
		{expect + "{exit: 1.5}", `3: "exit" must be a whole number`},
		{expect + "{ran: maybe}", `3: "ran" must be true or false`},
		{expect + "{output: [a]}", `3: "output" must be text`},
		{expect + "{output: null}", `3: "output" has no value`},
		{expect + "a", "3: `expect` must be keys and values"},
		{expect + "{status: finshed}", `3: unknown status "finshed" (did you mean "finished"?)`},
		{expect + "{matches: '('}", "3: `matches`: error parsing regexp"},
		{expect + "{ran: false, exit: 0}", "3: a command that did not run"},
		{expect + "{creates: ../x}", `3: the file "../x" is outside`},
		{expect + "{absent: /etc/passwd}", `3: the file "/etc/passwd" is outside`},
		{oneStep + "files: {a/../../x: y}", `3: the file "a/../../x" is outside`},
		{oneStep + "files: {/x: y}", `3: the file "/x" is outside`},
		{oneStep + "name: ../x", `3: the name "../x"`},
		{oneStep + "env: {A=B: c}", `3: "A=B" cannot be an environment variable`},
		{oneStep + "shells: [bsh]", `3: unknown shell "bsh" (did you mean "bash"?)`},
		{oneStep + "rc: {powershell: x}", `3: unknown shell "powershell"`},
		{oneStep + "size: 100000x100000", "3: terminal size 100000x100000 is out of range"},
		{oneStep + "size: big", `3: "big" is not a size`},
		{oneStep + "timeout: -1s", `3: "-1s" is not a length of time`},
		{oneStep + "timeout: 99999999999999999999", `3: "99999999999999999999" is not a length of time`},
		{oneStep + "    run: echo b", `3: mapping key "run" already defined at line 2`},
		{oneStep + "    type: b", "2: a step takes exactly one of"},
		{oneStep + "    send: past", `2: unknown way to send "past" (did you mean "paste"?)`},
		{oneStep + "    piece: 3", "2: `piece` is a positive number"},
		{oneStep + "  - key: ctrl+c", `3: unknown key name "ctrl+c" (did you mean "ctrl-c"?)`},
		{oneStep + "  - {type: a, expect: {exit: 0}}", "3: `expect` goes with `run`"},
		{oneStep + "  - {run: b, early: true}", `3: "early" is for the first steps only`},
		{oneStep + "  - run: {'bash, zsh': a, zsh: b}", `3: the shell "zsh" is given twice`},
		{oneStep + "  - echo b", "3: a step must be keys and values"},
		{oneStep + "  -", `3: an item of "steps" is empty`},
		{oneStep + "  - run: [ -f x ]", "3: the value must be text (put it in quotes)"},
		{oneStep + "  - run: ! true", `3: YAML takes a leading "!" for a tag`},
		{oneStep + "  - run: !ls -l", `3: YAML takes a leading "!" for a tag`},
		{oneStep + "  - run: echo a: b", "3: mapping values are not allowed in this context (indent"},
		{oneStep + `  - run: "echo" b`, "3: did not find expected key"},
		{oneStep + "  - run: echo caf\xe9", "3: this line is not UTF-8"},
		{oneStep + "---\n" + oneStep, "3: a second document starts here"},
		{"steps: echo a", `1: "steps" must be a list, not "echo a"`},
		{"- run: echo a", "1: the value must be keys and values, not a list"},
		{"", "1: a scenario needs `steps`"},
	} {
		_, err := scenarios.NewCatalog().ParseScenario("s.yaml", []byte(c.yaml))
		wantError(t, err, "s.yaml:"+c.want)
	}
}

func TestAbsurdFilesAreRefused(t *testing.T) {
	var laughs, keys strings.Builder
	laughs.WriteString("a0: &a0 [x, x]\n")
	for i := range 60 {
		fmt.Fprintf(&laughs, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for i := range strict.MaxKeys + 1 {
		fmt.Fprintf(&keys, "  f%d: x\n", i)
	}
	for _, c := range []struct{ yaml, want string }{
		{laughs.String(), "more than the limit of 1000000 values"},
		{"steps: &a [*a]", "more than the limit of 1000000 values"},
		{"about: &a " + strings.Repeat("x", 100_000) + "\nneeds: [" + strings.Repeat("*a,", 1000) + "]", "more than the limit of 1000000 values"},
		{"files:\n" + keys.String(), "more keys here than the limit"},
		{"steps: " + strings.Repeat("[", 20_000), "exceeded max depth"},
		{strings.Repeat("#", strict.MaxBytes+1), "larger than the limit of 16 MiB"},
	} {
		_, err := scenarios.NewCatalog().Scenarios(write(t, map[string]string{"s.yaml": c.yaml}))
		wantError(t, err, c.want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "files:\n  notes: |\n    é\n    two\nsteps:\n  - run: |\n      cat notes\n      echo ! ✓\n    expect: {output: 007, exit: 0}\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, saved := range map[string]string{
		"BOM":              "\uFEFF" + clean,
		"CRLF":             crlf,
		"UTF-16 LE":        must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)),
		"UTF-16 BE":        must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"blank lines":      clean + "\n  \n\n",
		"no final newline": strings.TrimSuffix(clean, "\n"),
		"closing dashes":   clean + "---\n",
	} {
		if got, want := planOf(t, "bash", saved), planOf(t, "bash", clean); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the plan is %+v, want %+v", name, got, want)
		}
	}
	if truth := planOf(t, "bash", clean).Truth()[0]; truth.Run != "cat notes\necho ! ✓" || *truth.Output != "007" {
		t.Errorf("the command is %q, and its output %q", truth.Run, *truth.Output)
	}
}

func TestTheMostExactShellWins(t *testing.T) {
	const yaml = "steps:\n  - run: {default: any, 'fish, zsh': family, fish4: own}"
	for shell, want := range map[string]string{"bash": "any", "zsh": "family", "fish3": "family", "fish4": "own"} {
		if got := planOf(t, shell, yaml).Actions[0].Text; got != want {
			t.Errorf("%s runs %q, want %q", shell, got, want)
		}
	}
}

func TestEnterSubmitsWhatWasTyped(t *testing.T) {
	truth := planOf(t, "bash", "steps: [type: junk, key: ctrl-c, key: enter, type: ec, type: ho, key: enter, run: ' ']").Truth()
	if len(truth) != 2 || truth[0].Step != 6 || truth[0].Run != "echo" || !truth[0].Runs() || truth[1].Runs() {
		t.Errorf("the truth is %+v, want echo at step 6 and a line that does not run", truth)
	}
}

func TestAFolderGivesOnlyItsScenarios(t *testing.T) {
	dir := write(t, map[string]string{
		"b.yaml": oneStep, "it's deep/a.YML": oneStep, "notes.txt": "x",
		"shellac.yaml": "x", "known.yaml": "x", "themes/t.yaml": "x", ".github/ci.yaml": "x",
	})
	var names []string
	for _, s := range must(scenarios.NewCatalog().Scenarios(dir, "output", filepath.Join(dir, "b.yaml"))) {
		names = append(names, s.Name)
	}
	if got := strings.Join(names, " "); got != "b a output" {
		t.Errorf("the scenarios are %s, want b a output", got)
	}
}

func TestWrongNames(t *testing.T) {
	c := scenarios.NewCatalog()
	_, err := c.Scenarios("subshel")
	wantError(t, err, `(did you mean "subshell"?)`)
	_, err = c.Scenarios(t.TempDir())
	wantError(t, err, "holds no scenario")
	_, err = c.Scenarios("output", write(t, map[string]string{"output.yaml": oneStep}))
	wantError(t, err, `are both named "output"`)
}
