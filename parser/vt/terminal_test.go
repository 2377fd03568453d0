package vt

import (
	"fmt"
	"strings"
	"testing"
)

func pad(n int) string { return strings.Repeat(" ", n) }

// renderCases are on a screen of 10 columns and 4 rows.
var renderCases = []struct{ name, stream, want string }{
	{"lines", "a\r\nb\r\n", "a\nb\n"},
	{"no final newline", "abc", "abc"},
	{"printed spaces", "a  \r\n  \r\n", "a  \n  \n"},
	{"carriage return", "10%\r50%\r100%\r\n", "100%\n"},
	{"backspace", "abc\b\bX", "aXc"},
	{"erase to the end", "abcdef\r12\x1b[K", "12"},
	{"erase the start", "abcdef\x1b[3D\x1b[1K", "    ef"},
	{"cursor up", "a 1\r\nb 1\r\n\x1b[2Aa 2\r\nb 2\r\n", "a 2\nb 2\n"},
	{"text below the cursor", "a\r\nb\x1b[A", "a\nb"},
	{"soft wrap", "0123456789abc\r\n", "0123456789abc\n"},
	{"exactly one row", "0123456789\r\nx", "0123456789\nx"},
	{"wide at the margin", "012345678本語", "012345678本語"},
	{"half a wide character", "本語\rx", "x 語"},
	{"combining", "e\u0301本\u0301\x1b[m\u0302", "e\u0301本\u0301\u0302"},
	{"tabs", "a\tb\t\r\n", "a\tb\t\n"},
	{"tabs at the margin", "0123456789\tab\t\t\tc", "0123456789\tab\t\t\tc"},
	{"a tab across text", "abcdefghi\r\tX", "abcdefghX"},
	{"scrolled away", "1\r\n2\r\n3\r\n4\r\n5\r\n6\r\n", "1\n2\n3\n4\n5\n6\n"},
	{"alternate screen", "a\r\n\x1b[?1049h\x1b[Hpager\x1b[?1049lb", "a\nb"},
	{"alternate screen showing", "a\r\n\x1b[?1049h\x1b[Hpager", "a\npager"},
	{"clear", "1\r\n2\r\n3\r\n4\r\n5\r\n\x1b[H\x1b[2J\x1b[3Jx", "x"},
	{"insert and delete", "abcd\r\x1b[2@12\x1b[P", "12bcd"},
	{"repeat", "ab\x1b[3b", "abbbb"},
	{"line drawing", "\x1b(0lqk\x1b(Bq", "┌─┐q"},
	{"invalid UTF-8", "a\xff\xe2\x9c\x1b[mb", "a\ufffd\ufffdb"},
	{"0x9c inside an OSC", "\x1b]0;Ü✓本\x07a", "a"},
	{"screen's title", "\x1bktitle\x1b\\a", "a"},
	{"other strings", "\x1bPq\x07#\x1b\\\x1b_G\x1b\\a", "a"},
	{"zsh's mark", "abc\x1b[7m%\x1b[27m" + pad(9) + "\r \r", "abc"},
	{"zsh's mark on a fresh row", "abc\r\n%" + pad(9) + "\r \r", "abc\n"},
	{"zsh's mark after a full row", "0123456789#" + pad(9) + "\r \r", "0123456789"},
	{"zsh's mark in the last column", "012345678#" + pad(9) + "\r \r", "012345678"},
	{"zsh's empty mark", "ab " + pad(10) + "\r\r", "ab "},
	{"zsh's long mark", "abc<<<" + pad(7) + "\r   \r", "abc"},
	{"zsh's mark, then a prompt", "abc%" + pad(9) + "\r \r\x1b[J$ ", "abc\n$ "},
	{"fish's mark", "abc⏎" + pad(9) + "\r⏎ \r\x1b[K", "abc"},
	{"a real percent sign", "100%", "100%"},
}

func TestRender(t *testing.T) {
	for _, c := range renderCases {
		stream := []byte(c.stream)
		for _, size := range []int{1, len(stream)} {
			term := New(10, 4)
			capture := term.Capture(Limit{})
			writeIn(term, stream, size)
			if got, _ := capture.Text(); got != c.want {
				t.Errorf("%s, in writes of %d: got %q, want %q", c.name, size, got, c.want)
			}
		}
	}
}

func writeIn(t *Terminal, stream []byte, size int) {
	for ; len(stream) > 0; stream = stream[min(size, len(stream)):] {
		_, _ = t.Write(stream[:min(size, len(stream))])
	}
}

func TestEachTokenMayLieAcrossTheWindowsEnd(t *testing.T) {
	const tokens = "a\x1b[1;31mb本本\x1b]633;A\x1b\\█████\r\nc\x1b[2b\x1b[001;002H\x1b[001;003H\x1b[0001;002Hd\x1b[0001;004He\x1b(B\x1b7\x1b]7;x\a"
	render := func(stream []byte, size int) string {
		term, heard := New(10, 4), ""
		term.OnOSC = func(payload []byte, start, end int64) { heard += fmt.Sprint(string(payload), start, end) }
		capture := term.Capture(Limit{})
		writeIn(term, stream, size)
		text, _ := capture.Text()
		return text + heard
	}
	for lead := windowSize - 2*len(tokens); lead <= windowSize; lead++ {
		stream := []byte(strings.Repeat("x", lead) + tokens + tokens)
		if got, want := render(stream, len(stream)), render(stream, 1); got != want {
			t.Fatalf("after %d bytes: got %q, want %q", lead, strings.TrimLeft(got, "x"), strings.TrimLeft(want, "x"))
		}
	}
}
