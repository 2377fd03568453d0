package parser_test

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
)

func TestHostileOutputCostsBoundedMemory(t *testing.T) {
	for name, c := range map[string]struct{ start, unit string }{
		"an endless OSC":   {"\x1b]0;", "title"},
		"an endless CSI":   {"\x1b[", "1;"},
		"one line":         {"", "x本"},
		"combining marks":  {"e", "\u0301"},
		"huge counts":      {"x", "\x1b[999999999b\x1b[999999999L\x1b[999999999@" + strings.Repeat("\x00", 20_000)},
		"forged commands":  {"", prompt + "\x1b]633;C\a\x1b]633;D;0\a"},
		"alternate screen": {"\x1b[?1049h", "line\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			const nonce = "\x1b]633;P;ShellacNonce=n\a"
			var got []parser.Command
			p := parser.New(parser.Options{OnEnd: func(c parser.Command) { got = append(got, c) }})
			_, _ = io.WriteString(p, nonce+prompt+"a\r\n\x1b]633;E;a;n\a\x1b]633;C\a"+c.start)
			piece := []byte(strings.Repeat(c.unit, 1<<20/len(c.unit)))
			for range 40 {
				_, _ = p.Write(piece)
			}
			if held := heldBytes(); held > 32<<20 {
				t.Errorf("it holds %d MiB", held>>20)
			}
			_, _ = io.WriteString(p, nonce+"\x1b]633;D;7\a")
			if _ = p.Close(); len(got) != 1 || got[0].Exit == nil || *got[0].Exit != 7 {
				t.Errorf("%d answers, and not one with exit 7", len(got))
			}
		})
	}
}

func TestTheLargestScreenFullOfCombiningMarksIsBounded(t *testing.T) {
	p := parser.New(parser.Options{Cols: vt.MaxCols, Rows: vt.MaxRows})
	row := []byte(strings.Repeat("e"+strings.Repeat("\u0301", 7), vt.MaxCols))
	for range vt.MaxRows {
		_, _ = p.Write(row)
	}
	if held := heldBytes(); held > 17<<20 {
		t.Errorf("it holds %d MiB", held>>20)
	}
	_ = p.Close()
}

func heldBytes() uint64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}
