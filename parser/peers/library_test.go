package peers

import (
	"io"
	"testing"

	"github.com/shellac-harness/shellac/parser"
)

// feed writes a stream in the pieces that a pipe gives.
func feed(w io.Writer, stream []byte) {
	const piece = 64 << 10
	for ; len(stream) > 0; stream = stream[min(piece, len(stream)):] {
		_, _ = w.Write(stream[:min(piece, len(stream))])
	}
}

// parse reads a stream, and fails unless it finds every command.
func parse(t testing.TB, stream []byte, commands int) {
	found := 0
	p := parser.New(parser.Options{Cols: benchCols, Rows: benchRows, OnEnd: func(c parser.Command) {
		if c.Status == parser.Finished && c.Exit != nil && c.Command != "" && c.Omitted == 0 {
			found++
		}
	}})
	feed(p, stream)
	if err := p.Close(); err != nil || found != commands {
		t.Fatalf("found %d of %d commands: %v", found, commands, err)
	}
}

// BenchmarkLibrary is for profiling; BenchmarkPeers gives the figures.
func BenchmarkLibrary(b *testing.B) {
	for _, k := range kinds {
		b.Run(k.name, func(b *testing.B) {
			stream, commands := k.stream(32e6)
			b.SetBytes(int64(len(stream)))
			for b.Loop() {
				parse(b, stream, commands)
			}
		})
	}
}
