package peers

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
)

// The benchmark's streams are simulated: seeded random content in the shapes
// that real programs and shells give it.
const benchCols, benchRows = 120, 40

type kind struct {
	name    string
	read    int                                 // the largest event in its recording
	command func(b *bytes.Buffer, r *rand.Rand) // one prompt, command and output
}

var kinds = []kind{
	{"build", 4096, long(buildLine)},
	{"colour", 4096, long(colourLine)},
	{"progress", 1024, long(progressFrames)},
	{"commands", 256, themedCommand},
}

// stream returns at least size bytes, and how many commands they hold.
func (k kind) stream(size int) (data []byte, commands int) {
	var b bytes.Buffer
	for r := rand.New(rand.NewPCG(7, 7)); b.Len() < size; commands++ {
		k.command(&b, r)
	}
	return b.Bytes(), commands
}

// long makes commands that each print 4 MB, which the default limit keeps whole.
func long(line func(*bytes.Buffer, *rand.Rand)) func(*bytes.Buffer, *rand.Rand) {
	return func(b *bytes.Buffer, r *rand.Rand) {
		b.WriteString("\x1b[?2004h\x1b]633;A\a$ \x1b]633;B\amake\r\n\x1b[?2004l\r\x1b]633;E;make;nonce\a\x1b]633;C\a")
		for end := b.Len() + 4e6; b.Len() < end; {
			line(b, r)
		}
		b.WriteString("\x1b]633;D;0\a")
	}
}

func name(r *rand.Rand) string {
	return pick(r, "src", "lib", "parser", "net", "x", "internal", "render_target", "io", "configuration", "test", "util", "v2")
}

func path(r *rand.Rand) string {
	p := name(r)
	for range r.IntN(5) {
		p += "/" + name(r)
	}
	return p
}

func buildLine(b *bytes.Buffer, r *rand.Rand) {
	switch r.IntN(8) {
	case 0:
		fmt.Fprintf(b, "gcc -O2 -Wall -I%s -I%s -DVERSION=%d -c %s.c -o build/%s.o\r\n", path(r), path(r), r.IntN(99), path(r), path(r))
	case 1:
		fmt.Fprintf(b, "%s.c:%d:%d: warning: unused variable ‘%s’ [-Wunused-variable]\r\n", path(r), r.IntN(999), r.IntN(80), name(r))
	case 2:
		fmt.Fprintf(b, "ok  \texample.com/%s\t%.3fs\r\n", path(r), r.Float64())
	default:
		fmt.Fprintf(b, "[%3d%%] Building CXX object %s/CMakeFiles/%s.cpp.o\r\n", r.IntN(100), path(r), name(r))
	}
}

func colour(r *rand.Rand) string {
	switch r.IntN(4) {
	case 0:
		return fmt.Sprintf("\x1b[38;2;%d;%d;%dm", r.IntN(256), r.IntN(256), r.IntN(256))
	case 1:
		return fmt.Sprintf("\x1b[38;5;%dm", r.IntN(256))
	}
	return fmt.Sprintf("\x1b[%s3%dm", pick(r, "", "1;", "01;"), r.IntN(8))
}

func colourLine(b *bytes.Buffer, r *rand.Rand) {
	reset := pick(r, "\x1b[0m", "\x1b[0m", "\x1b[39m", "\x1b[m\x1b[K")
	for range 2 + r.IntN(10) {
		b.WriteString(colour(r) + name(r) + reset + " ")
	}
	b.WriteString("\r\n")
}

func progressFrames(b *bytes.Buffer, r *rand.Rand) {
	bars, label := 1+r.IntN(3), pick(r, "下载中", "ビルド中です", "📦 packing", "설치 중")
	for percent := 0; percent <= 100; percent += 1 + r.IntN(4) {
		if percent > 0 && bars > 1 {
			fmt.Fprintf(b, "\x1b[%dA", bars)
		}
		for range bars {
			done := percent * 30 / 100
			fmt.Fprintf(b, "\r\x1b[2K%s %s \x1b[32m%s\x1b[0m%s %3d%% %.1f MB/s", pick(r, "⠋", "⠙", "⠹", "⠸"), label,
				strings.Repeat("█", done), strings.Repeat("░", 30-done), percent, 99*r.Float64())
			if bars > 1 {
				b.WriteString("\r\n")
			}
		}
	}
	b.WriteString("\r\n")
}

// themedCommand is zsh with VS Code's script, under a two-line prompt with a right prompt.
func themedCommand(b *bytes.Buffer, r *rand.Rand) {
	const nonce = "4e51a977-ed43-4b41-aa22-8c91964774c9"
	dir, arg := "/home/dev/"+name(r), path(r)
	fmt.Fprintf(b, "\x1b]633;P;Cwd=%s\a\r\x1b[0m\x1b[27m\x1b[24m\x1b[J\x1b]633;A\a", dir)
	fmt.Fprintf(b, "%s╭─\x1b[0m %s%s\x1b[0m on %s\ue0a0 main\x1b[0m\r\n%s╰─❯\x1b[0m \x1b]633;B\a", colour(r), colour(r), dir, colour(r), colour(r))
	fmt.Fprintf(b, "\x1b[K\x1b[105C%s✔ %02d:%02d:%02d\x1b[0m\x1b[115D\x1b[?1h\x1b=\x1b[?2004h", colour(r), r.IntN(24), r.IntN(60), r.IntN(60))
	fmt.Fprintf(b, "l\bls %s\x1b[?1l\x1b>\x1b[?2004l\r\r\n\x1b]2;ls\a\x1b]633;E;ls %s;%s\a\x1b]633;C\a", arg, arg, nonce)
	for range r.IntN(4) {
		b.WriteString(path(r) + "\r\n")
	}
	fmt.Fprintf(b, "\x1b[1m\x1b[7m%%\x1b[27m\x1b[1m\x1b[0m%*s\r \r\x1b]633;D;%d\a", benchCols-1, "", r.IntN(2))
}
