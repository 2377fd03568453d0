package vt_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/shellac-harness/shellac/parser/vt"
)

var seeds = []string{
	"\x1b]633;A\a$ \x1b]133;B\x1b\\echo Ü✓本\r\n\xe2\x82\x1b]633;D;0\a",
	"\x1b[1;31mred\x1b[m\tx\b\x1b[2A\x1b[K\x1b[3;4H\x1b[2@\x1b[5b\x1b[2;3r\x1bM\x1b7\x1b8e\u0301😀",
	"\x1bPq\x1b\\\x1bktitle\x1b\\\x1b_G\x18\x1b(0q\x1b[?1049hx\x1b[?1049l\x1b[?7l\x1b[4h\x1b[6n",
	"\x1b[1m%\x1b[27m\x1b[0m                   \r \r\x1b[38;2;100;100;100m███\x1b[?7;2004l\x1b[0mx\x1b]7;file://host/dir\a",
	"a full row, and then\t\r本",
	"abc\x1b[7m%\x1b[27m                   \r \r\x1b[1\n;2m",
}

func seed(f *testing.F) {
	for i, text := range seeds {
		f.Add([]byte(text), uint8(i+1), uint8(20))
	}
}

func FuzzTokenizer(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, data []byte, size, _ uint8) {
		read := func(size int) (tokens []vt.Token) {
			emit := func(tok vt.Token) {
				if tok.Kind == vt.Text && !utf8.Valid(tok.Data) || tok.Start > tok.End || tok.End > int64(len(data)) {
					t.Fatalf("bad token %+v", tok)
				}
				if last := len(tokens) - 1; tok.Kind == vt.Text && last >= 0 && tokens[last].Kind == vt.Text {
					tokens[last].Data, tokens[last].End = append(tokens[last].Data, tok.Data...), tok.End
					return
				}
				tok.Data = append([]byte{}, tok.Data...)
				tokens = append(tokens, tok)
			}
			var z vt.Tokenizer
			for piece := range slices.Chunk(data, size) {
				z.Feed(piece, emit)
			}
			z.Flush(emit)
			return tokens
		}
		if got, want := read(int(size%16)+1), read(len(data)+1); !reflect.DeepEqual(got, want) {
			t.Fatalf("split, it gives %+v, and whole %+v", got, want)
		}
	})
}

// render writes a stream in pieces, and describes all that can be seen of the result.
func render(cols uint8, pieces ...[]byte) string {
	term, heard := vt.New(int(cols%40), int(cols%7)+1), ""
	term.OnOSC = func(payload []byte, start, end int64) { heard += fmt.Sprintf("%q %d %d", payload, start, end) }
	term.OnEOLMark = func() { heard += fmt.Sprint("mark ", term.Offset()) }
	term.OnPaste = func(on bool) { heard += fmt.Sprint("paste ", on, term.Offset()) }
	if cols < 128 {
		term.Reply = func(reply []byte) { heard += string(reply) }
	}
	capture := term.Capture(vt.Limit{Bytes: 1000})
	for _, piece := range pieces {
		_, _ = term.Write(piece)
	}
	text, omitted := capture.Text()
	row, col := term.Cursor()
	return fmt.Sprintf("%q %d %q %d,%d %q", text, omitted, term.Lines(), row, col, heard)
}

// sameAtWindowsEnd puts data in a long write, so that the fast path's window ends after n bytes of it.
func sameAtWindowsEnd(t *testing.T, data []byte, n int, cols uint8) {
	const window = 4 << 10
	before, after := bytes.Repeat([]byte{'\a'}, window-n), bytes.Repeat([]byte{'\a'}, 64)
	bytewise := slices.Concat([][]byte{before}, slices.Collect(slices.Chunk(data, 1)), [][]byte{after})
	if got, want := render(cols, slices.Concat(before, data, after)), render(cols, bytewise...); got != want {
		t.Fatalf("with %d bytes in the window, it gives %s, and a byte at a time %s", n, got, want)
	}
}

func TestWindowMayEndAnywhere(t *testing.T) {
	for _, data := range seeds {
		for n := range len(data) {
			sameAtWindowsEnd(t, []byte(data), n, 20)
		}
	}
}

func FuzzTerminal(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, data []byte, size, cols uint8) {
		if got, want := render(cols, slices.Collect(slices.Chunk(data, int(size%16)+1))...), render(cols, data); got != want {
			t.Fatalf("split, it gives %s, and whole %s", got, want)
		}
		sameAtWindowsEnd(t, data, int(size), cols)
	})
}
