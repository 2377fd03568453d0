package importer_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/harness/importer"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/recorder/shelltest"
	"github.com/shellac-harness/shellac/replayer"
)

func open(t *testing.T, text string, o importer.Options) (*importer.Evidence, error) {
	return importer.Open(t.Context(), io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))), o)
}

func answers(t *testing.T, rec *cast.Recording) (all []string) {
	t.Helper()
	got, err := replayer.Reference.Parse(t.Context(), rec)
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range got {
		if a.Status != parser.NotRun {
			all = append(all, fmt.Sprintf("%q %q %d", a.Command.Command, a.Output, *cmp.Or(a.Exit, new(-1))))
		}
	}
	return all
}

func quoted(data []byte) string {
	text, _ := json.Marshal(string(data))
	return string(text)
}

func units(data []byte) string {
	text, _ := json.Marshal(utf16.Encode([]rune(string(data))))
	return string(text)
}

func catV(data []byte) (text string) {
	for _, b := range data {
		if b >= 0x80 {
			text, b = text+"M-", b-0x80
			if b == '\n' {
				text += "^J"
				continue
			}
		}
		if b < ' ' && b != '\n' {
			text, b = text+"^", b+'@'
		}
		text += string(rune(b))
	}
	return text
}

// A form writes a real recording down as a reporter's tools would.
type form struct {
	head, tail    string
	output, input func(data []byte) string
	// binary says that CRLF is not how an editor would leave it.
	binary bool
}

const stamp = "2026-01-02 03:04:05.678 "

func line(format string, spell ...func([]byte) string) func([]byte) string {
	return func(data []byte) string {
		var args []any
		for _, f := range spell {
			args = append(args, f(data))
		}
		return fmt.Sprintf(format, args...)
	}
}

func raw(data []byte) string { return string(data) }

func escaped(esc, bel string) func([]byte) string {
	return func(data []byte) string {
		return strings.NewReplacer("\x1b", esc, "\a", bel, "\r", `\r`, "\n", `\n`, `\`, `\\`, "\b", `\b`).Replace(string(data))
	}
}

var forms = map[string]form{
	"pty host": {
		head:   "t off\"})\n",
		output: line(stamp+"[trace] [RPC Event] PtyService#_onProcessData.fire({\"id\":1,\"event\":%s})\n"+stamp+"[info] other\n", quoted),
		input:  line(stamp+"[trace] [RPC Request] PtyService#input(1, %s)\n", quoted),
		tail:   stamp + `[trace] [RPC Event] PtyService#_onProcessData.fire({"id":1,"event":"cut`,
	},
	"xterm.js": {output: line(stamp+"[debug] [a1] parsing data \"%s\" [%s]\n", raw, units), input: line(stamp+"[debug] [a1] sending data \"%s\" [%s]\n", raw, units)},
	"xterm.js, codes apart": {
		output: line(stamp+"[debug] [a1] parsing data \"%s\"\n"+stamp+"[trace] [a1] parsing data (codes) [%s]\n", raw, units),
	},
	"recorder":            {head: `[{"type":"resize","cols":80,"rows":24}`, output: line(",\n{\"type\":\"output\",\"data\":%s}", quoted), input: line(",\n{\"type\":\"input\",\"data\":%s}", quoted), tail: "]"},
	"asciicast 1":         {head: `{"version":1,"width":80,"height":24,"stdout":[[0,""]`, output: line(",\n[0.1,%s]", quoted), tail: "]}"},
	"asciicast 2":         {head: "{\"version\":2,\"width\":80,\"height\":24}\n", output: line("[1.5,\"o\",%s]\n", quoted), input: line("[1.5,\"i\",%s]\n", quoted)},
	"asciicast, headless": {head: "Here it is:\n```\n", output: line("[0.1, \"o\", %s]\n", quoted), tail: "```\nThanks\n"},
	"script":              {head: "Script started on 2026-01-02 [COLUMNS=\"80\" LINES=\"24\"]\n", output: raw, tail: "\nScript done on 2026-01-02 [COMMAND_EXIT_CODE=\"0\"]\n", binary: true},
	"raw":                 {output: raw, binary: true},
	`\x1B`:                {output: escaped(`\x1B`, `\x07`)},
	`\u001b`:              {output: line("data: %s\n", quoted)},
	`\e`:                  {output: escaped(`\e`, `\a`), tail: "\n"},
	`\033`:                {output: escaped(`\033`, `\007`)},
	"preOutput":           {head: "<preOutput>", output: escaped(`\x1B`, `\x07`), tail: "</preOutput>\n"},
	"cat -v":              {output: catV},
}

func TestEachFormGivesTheSameAnswers(t *testing.T) {
	rec := shelltest.Record(t, shelltest.Cell(t, "bash", "shellac", "plain"),
		`steps: [run: 'echo "Ü本😀" \\; echo b', type: junk, run: "sh -c 'printf 1\\\\r2; exit 7'", run: seq 3]`)
	want := answers(t, rec)
	if len(want) != 3 {
		t.Fatal(want)
	}
	events, _ := rec.ReadAll()
	for name, f := range forms {
		text, pending := f.head, []byte{}
		for _, e := range events {
			// Logs hold text, so no character may be split.
			if e.Code == cast.Output {
				pending = append(pending, e.Data...)
			} else if text += f.output(pending); e.Code == cast.Input && f.input != nil {
				text, pending = text+f.input(e.Data), nil
			} else {
				pending = nil
			}
		}
		text += f.tail
		variants := []string{text, "\ufeff" + text}
		if !f.binary {
			variants = append(variants, strings.ReplaceAll(text, "\n", "\r\n"))
		}
		for i, text := range variants {
			t.Run(name+"/"+strconv.Itoa(i), func(t *testing.T) {
				evidence, err := open(t, text, importer.Options{})
				if err != nil {
					t.Fatal(err)
				}
				if got := answers(t, evidence.Recording); !reflect.DeepEqual(got, want) {
					t.Errorf("read as %s: got %s, want %s", evidence.Form, got, want)
				}
			})
		}
	}
}

func TestSeveralTerminalsNeedAFlag(t *testing.T) {
	var log string
	for id, name := range []string{"ls", "pwd"} {
		stream := fmt.Sprintf("\x1b]633;A\a$ \x1b]633;B\a%s\r\n\x1b]633;C\a\x1b]633;D;0\a", name)
		log += fmt.Sprintf(stamp+"[trace] [RPC Event] PtyService#_onProcessData.fire({\"id\":%d,\"event\":%s})\n", id+1, quoted([]byte(stream)))
	}
	if _, err := open(t, log, importer.Options{}); err == nil || !strings.Contains(err.Error(), "--terminal 2") || !strings.Contains(err.Error(), `"pwd"`) {
		t.Errorf("got %v", err)
	}
	if e, err := open(t, log, importer.Options{Terminal: "2"}); err != nil || fmt.Sprint(answers(t, e.Recording)) != `["pwd" "" 0]` {
		t.Errorf("got %v", err)
	}
}

func TestRefusesWhatIsNoEvidence(t *testing.T) {
	for text, want := range map[string]string{
		" \n": "empty", "PK\x03\x04": "archive", "\x89PNG": "picture", "0.5 12\n0.1 3\n": "--timing", stamp + "[info] started\n": "Set Log Level",
		strings.Repeat("[", 1e6): "nested deeper", `[1,"o","` + strings.Repeat("x", 17<<20): "longer than the limit", "hello": "--form",
	} {
		if _, err := open(t, text, importer.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func TestVSCodeRecordings(t *testing.T) {
	const dir = "../../../shared/vscode-recordings/"
	data, err := os.ReadFile(dir + "expected.json")
	if err != nil {
		t.Skip("no shared data in " + dir)
	}
	var expected map[string]struct{ Commands []string }
	if err := json.Unmarshal(data, &expected); err != nil {
		t.Fatal(err)
	}
	for name, want := range expected {
		data, _ := os.ReadFile(dir + name)
		evidence, err := open(t, string(data), importer.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := answers(t, evidence.Recording)
		if len(got) != len(want.Commands) {
			t.Fatalf("%s: got %s", name, got)
		}
		for i, command := range want.Commands {
			// Upstream expects no text in one place, where ls was typed.
			if !strings.HasPrefix(got[i], strconv.Quote(cmp.Or(command, "ls"))) {
				t.Errorf("%s: got %s", name, got)
			}
		}
	}
}
