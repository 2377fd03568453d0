package parser_test

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/shellac-harness/shellac/parser"
)

// fuzzed reads data as a stream, in which \x1c and \x1d enclose input and \x1e starts a resize.
func fuzzed(data string, cols, rows uint8) stream {
	s := stream{cols: int(cols), rows: int(rows % 50)}
	for data != "" {
		at := strings.IndexAny(data, "\x1c\x1e")
		if at < 0 {
			at = len(data)
		}
		s.events = append(s.events, event{"o", data[:at]})
		if data = data[at:]; strings.HasPrefix(data, "\x1e") {
			var size string
			size, data, _ = strings.Cut(data[1:], "\x1d")
			s.events = append(s.events, event{"r", size[:min(len(size), len("99x99"))]})
		} else if data != "" {
			var keys string
			keys, data, _ = strings.Cut(data[1:], "\x1d")
			s.events = append(s.events, event{"i", keys})
		}
	}
	return s
}

func FuzzParser(f *testing.F) {
	files, _ := filepath.Glob("testdata/streams/*.cast")
	for i, file := range files {
		var data strings.Builder
		for _, e := range readStream(f, file).events {
			data.WriteString(map[string]string{"o": e.data, "i": "\x1c" + e.data + "\x1d", "r": "\x1e" + e.data + "\x1d"}[e.code])
		}
		f.Add(data.String()[:min(data.Len(), 2000)], uint8(80), uint8(24), uint8(i))
	}
	f.Add("\x1b]633;P;ShellacNonce=n\a\x1b]633;A\a$ \x1b]633;B\aa\r\n\x1b]633;E;a;n\a\x1b]633;C\a本\x1e9x3\x1d\x1b]633;P;ShellacNonce=n\a\x1b]633;D;1\a", uint8(0), uint8(0), uint8(0))
	f.Fuzz(func(t *testing.T, data string, cols, rows, mode uint8) {
		s, opts := fuzzed(data, cols, rows), parser.Options{Raw: mode&1 != 0, MaxBytes: int(mode & 2 * 16), MaxLines: int(mode & 4)}
		if mode&8 != 0 {
			opts.OnOutput, opts.OnStart = func(string) {}, func(parser.Command) {}
		}
		want := s.parse(opts, whole)
		for _, size := range []func() int{bytewise, randomly(uint64(mode))} {
			if got := s.parse(opts, size); !reflect.DeepEqual(got, want) {
				t.Fatalf("split, it gives %+v, and whole %+v", got, want)
			}
		}
		for _, c := range want {
			if !opts.Raw && !utf8.ValidString(c.Output) {
				t.Fatalf("the output is not UTF-8: %+v", c)
			}
			if c.Exit != nil && c.Status != parser.Finished {
				t.Fatalf("a command that is not finished has a code: %+v", c)
			}
		}
	})
}
