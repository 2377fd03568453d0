package fuzz_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/golden"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/fuzz"
	"github.com/shellac-harness/shellac/replayer/protocol"
)

// A bug stands in front of the reference parser, or behind it.
type bug struct {
	replayer.Builtin
	front  func(read []byte) []byte
	behind func(c *parser.Command)
}

func swap(old, with string) func([]byte) []byte {
	return func(read []byte) []byte { return bytes.ReplaceAll(read, []byte(old), []byte(with)) }
}

func exit(change func(int) int) func(*parser.Command) {
	return func(c *parser.Command) {
		if c.Exit != nil {
			c.Exit = new(change(*c.Exit))
		}
	}
}

var bugs = map[string]bug{
	"drops-a-last-esc":   {front: func(read []byte) []byte { return bytes.TrimSuffix(read, []byte{0x1b}) }},
	"decodes-each-read":  {front: func(read []byte) []byte { return bytes.ToValidUTF8(read, []byte("?")) }},
	"knows-only-bel":     {front: swap("\x1b\\", "")},
	"knows-only-633":     {front: swap("]133;", "]134;")},
	"ends-at-9c":         {front: swap("\x9c", "\a")},
	"ignores-cursor-up":  {front: swap("\x1b[A", "")},
	"signed-byte-code":   {behind: exit(func(code int) int { return int(int8(code)) })},
	"boolean-code":       {behind: exit(func(code int) int { return min(max(code, -code), 1) })},
	"cuts-at-semicolon":  {behind: func(c *parser.Command) { c.Command, _, _ = strings.Cut(c.Command, ";") }},
	"strips-prompt-sign": {behind: func(c *parser.Command) { c.Output = strings.TrimRight(c.Output, "%$#>\n") }},
	"cuts-at-64k":        {behind: func(c *parser.Command) { c.Output = c.Output[:min(len(c.Output), 64<<10)] }},
	"no-code-is-zero": {behind: func(c *parser.Command) {
		if c.Exit == nil {
			c.Exit, c.Status = new(0), parser.Finished
		}
	}},
	"crashes-on-emoji": {behind: func(c *parser.Command) {
		if strings.Contains(c.Output, "😀") {
			os.Exit(3)
		}
	}},
}

type bugged struct {
	*parser.Parser
	front func([]byte) []byte
}

func (b bugged) Write(read []byte) (int, error) {
	if b.front != nil {
		read = b.front(read)
	}
	return b.Parser.Write(read)
}

func (b bug) Open(h cast.Header, report func(parser.Command)) io.WriteCloser {
	return bugged{parser.New(parser.Options{Cols: h.Cols, Rows: h.Rows, Nonce: h.Nonce(), OnEnd: func(c parser.Command) {
		if b.behind != nil {
			b.behind(&c)
		}
		report(c)
	}}), b.front}
}

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "serve" {
		if protocol.Serve(os.Stdin, os.Stdout, bugs[os.Args[2]]) != nil {
			os.Exit(1)
		}
		return
	}
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	m.Run()
}

func TestFindsAndShrinksEachPlantedBug(t *testing.T) {
	for name := range bugs {
		t.Run(name, func(t *testing.T) {
			open := func() (replayer.Parser, func(), error) {
				p, err := protocol.NewCommand(os.Args[0]+" serve "+name, time.Minute)
				return p, p.Close, err
			}
			var found fuzz.Finding
			enough := errors.New("found")
			err := fuzz.Search(t.Context(), fuzz.Params{Open: open, Seed: 1, Workers: 2, Cases: 20_000, Found: func(f fuzz.Finding) error { found = f; return enough }})
			if !errors.Is(err, enough) {
				t.Fatal("it was not found:", err)
			}
			if t.Logf("%d bytes: %s", found.Bytes, found.Recording.Meta.Scenario); found.Bytes > 120 && name != "cuts-at-64k" {
				t.Errorf("it was shrunk only to %s", found.Sketch())
			}
			file := filepath.Join(t.TempDir(), "found.cast")
			if err := found.Recording.Save(file); err != nil {
				t.Fatal(err)
			}
			saved, _ := cast.Open(file)
			planted, end, _ := open()
			defer end()
			for p, fails := range map[replayer.Parser]bool{planted: true, replayer.Reference: false} {
				if j, err := replayer.Replay(t.Context(), saved, p); err != nil || len(j.Faults) > 0 != fails {
					t.Errorf("replayed by %s: %v %v", p.Name(), err, j.Faults)
				}
			}
		})
	}
}

func findings(ctx context.Context, t *testing.T, p replayer.Parser, params fuzz.Params) (sketches []string) {
	t.Helper()
	params.Open = func() (replayer.Parser, func(), error) { return p, func() {}, nil }
	params.Found = func(f fuzz.Finding) error {
		sketches = append(sketches, f.Recording.Meta.Scenario+": "+f.Sketch())
		return nil
	}
	if err := fuzz.Search(ctx, params); err != nil {
		t.Fatal(err)
	}
	return sketches
}

func TestFindsNothingInTheReference(t *testing.T) {
	params := fuzz.Params{Seed: 1, Workers: 2, Cases: 5000}
	stored, _, _ := golden.Find()
	for _, s := range stored {
		rec, _ := s.Open()
		params.Corpus = append(params.Corpus, rec)
	}
	if found := findings(t.Context(), t, replayer.Reference, params); len(found) > 0 {
		t.Error(strings.Join(found, "\n"))
	}
}

func TestASeedRepeatsARun(t *testing.T) {
	one := findings(t.Context(), t, replayer.Naive, fuzz.Params{Seed: 7, Workers: 1, Cases: 600})
	if many := findings(t.Context(), t, replayer.Naive, fuzz.Params{Seed: 7, Workers: 4, Cases: 600}); len(one) == 0 || !reflect.DeepEqual(one, many) {
		t.Errorf("one worker found %q, and four %q", one, many)
	}
}
