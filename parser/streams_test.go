package parser_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/parser"
)

// A stream is a recording, read here because cast is not below parser.
type stream struct {
	cols, rows int
	events     []event
}

type event struct{ code, data string }

func readStream(t testing.TB, path string) stream {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	var header struct{ Width, Height int }
	if err := dec.Decode(&header); err != nil {
		t.Fatal(err)
	}
	s := stream{cols: header.Width, rows: header.Height}
	for dec.More() {
		var e []any
		if err := dec.Decode(&e); err != nil {
			t.Fatal(err)
		}
		s.events = append(s.events, event{e[1].(string), e[2].(string)})
	}
	return s
}

// withoutInput returns the stream as a raw log has it, in as few writes as may be.
func (s stream) withoutInput() stream {
	raw := stream{cols: s.cols, rows: s.rows}
	for _, e := range s.events {
		if n := len(raw.events); e.code == "o" && n > 0 && raw.events[n-1].code == "o" {
			raw.events[n-1].data += e.data
		} else if e.code != "i" {
			raw.events = append(raw.events, e)
		}
	}
	return raw
}

func whole() int    { return 1 << 30 }
func bytewise() int { return 1 }

func randomly(seed uint64) func() int {
	r := rand.New(rand.NewPCG(seed, 0))
	return func() int { return 1 + r.IntN(64) }
}

// parse feeds the stream in writes of the sizes that size gives.
func (s stream) parse(opts parser.Options, size func() int) []parser.Command {
	var got []parser.Command
	opts.Cols, opts.Rows = s.cols, s.rows
	onEnd := opts.OnEnd
	opts.OnEnd = func(c parser.Command) {
		if got = append(got, c); onEnd != nil {
			onEnd(c)
		}
	}
	p := parser.New(opts)
	for _, e := range s.events {
		switch e.code {
		case "o":
			for data := []byte(e.data); len(data) > 0; {
				n := min(size(), len(data))
				_, _ = p.Write(data[:n])
				data = data[n:]
			}
		case "i":
			p.Input([]byte(e.data))
		case "r":
			var cols, rows int
			_, _ = fmt.Sscanf(e.data, "%dx%d", &cols, &rows)
			p.Resize(cols, rows)
		}
	}
	_ = p.Close()
	return got
}

type answer struct {
	Command, Output string
	Exit            *int
}

func (a answer) String() string {
	exit := "null"
	if a.Exit != nil {
		exit = fmt.Sprint(*a.Exit)
	}
	return fmt.Sprintf("\n\t%q → %q, exit %s", a.Command, a.Output, exit)
}

func ran(commands []parser.Command) []answer {
	answers := []answer{}
	for _, c := range commands {
		if c.Status != parser.NotRun {
			answers = append(answers, answer{c.Command, strings.TrimRight(c.Output, "\n"), c.Exit})
		}
	}
	return answers
}

func TestRealStreams(t *testing.T) {
	lists, _ := filepath.Glob("testdata/*/answers.json")
	if len(lists) == 0 {
		t.Fatal("no streams")
	}
	for _, list := range lists {
		var answers map[string][]answer
		readJSON(t, list, &answers)
		for name, want := range answers {
			t.Run(name, func(t *testing.T) {
				s := readStream(t, filepath.Join(filepath.Dir(list), name))
				checkStream(t, "with input", s, want)
				if filepath.Base(filepath.Dir(list)) != "keyed" {
					checkStream(t, "raw", s.withoutInput(), want)
				}
			})
		}
	}
}

func checkStream(t *testing.T, how string, s stream, want []answer) {
	t.Helper()
	var streamed strings.Builder
	first := s.parse(parser.Options{
		OnOutput: func(text string) { streamed.WriteString(text) },
		OnEnd: func(c parser.Command) {
			if c.Status != parser.NotRun && streamed.String() != c.Output {
				t.Errorf("%s: OnOutput gave %q, and Output is %q", how, streamed.String(), c.Output)
			}
			streamed.Reset()
		},
	}, whole)
	if got := ran(first); !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got%v\nwant%v", how, got, want)
	}
	for i, size := range []func() int{bytewise, randomly(1), randomly(2), randomly(3)} {
		if got := s.parse(parser.Options{}, size); !reflect.DeepEqual(got, first) {
			t.Errorf("%s, split %d: got %+v, and whole %+v", how, i, got, first)
		}
	}
}

func readJSON(t *testing.T, path string, v any) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, v)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestVSCodeRecordings(t *testing.T) {
	const dir = "../../shared/vscode-recordings"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("no shared data in " + dir)
	}
	var expected map[string]struct{ Commands []string }
	readJSON(t, filepath.Join(dir, "expected.json"), &expected)
	// Upstream's test pins its own limit here: it expects "" where ls was typed.
	expected["basic_macos_zsh_p10k_ls_one_time.json"].Commands[0] = "ls"
	for name, want := range expected {
		var events []struct {
			Type, Data string
			Cols, Rows int
		}
		readJSON(t, filepath.Join(dir, name), &events)
		var s stream
		for _, e := range events {
			switch e.Type {
			case "output", "input":
				s.events = append(s.events, event{e.Type[:1], e.Data})
			case "resize":
				s.events = append(s.events, event{"r", fmt.Sprintf("%dx%d", e.Cols, e.Rows)})
			}
		}
		got := []string{}
		for _, c := range s.parse(parser.Options{}, whole) {
			if got = append(got, c.Command); c.Exit == nil || *c.Exit != 0 || c.Output == "" {
				t.Errorf("%s: %+v did not print and succeed", name, c)
			}
		}
		if !reflect.DeepEqual(got, want.Commands) {
			t.Errorf("%s: got %q, want %q", name, got, want.Commands)
		}
	}
}
