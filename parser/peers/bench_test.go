//go:build unix

package peers

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	charm "github.com/charmbracelet/x/vt"

	"github.com/shellac-harness/shellac/cast"
)

// BenchmarkPeers prints how many times as fast as xterm.js each reader is, by
// CPU time, and fails where Shellac falls short of the targets in docs/speed.md.
func BenchmarkPeers(b *testing.B) {
	const size, rounds = 32e6, 15
	const libraryTarget, commandTarget = 10, 6
	binary, dir := build(b), b.TempDir()
	raw, recording := filepath.Join(dir, "stream.raw"), filepath.Join(dir, "stream.cast")
	fmt.Printf("%-9s %14s %8s %10s %11s %18s %8s\n", "stream", "xterm.js MB/s", "library", "parse raw", "parse cast", "… raw for xterm.js", "x/vt")
	for _, k := range kinds {
		stream, commands := k.stream(size)
		if err := os.WriteFile(raw, stream, 0o600); err != nil {
			b.Fatal(err)
		}
		if err := record(stream, k.read).Save(recording); err != nil {
			b.Fatal(err)
		}
		peer, peerCast, library, command, commandCast := math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)
		for range rounds {
			peer = min(peer, xtermSeconds(b, raw))
			library = min(library, ownSeconds(func() { parse(b, stream, commands) }))
			command = min(command, commandSeconds(b, binary, raw, commands))
			peerCast = min(peerCast, xtermSeconds(b, recording))
			commandCast = min(commandCast, commandSeconds(b, binary, recording, commands))
		}
		// x/vt would take minutes over the whole.
		const part = 32
		slow := part * ownSeconds(func() { feedCharm(stream[:len(stream)/part]) })
		fmt.Printf("%-9s %14.0f %7.1f× %9.1f× %10.1f× %17.1f× %7.2f×\n", k.name, float64(len(stream))/1e6/peer,
			peer/library, peer/command, peerCast/commandCast, peer/commandCast, peer/slow)
		if peer/library < libraryTarget || min(peer/command, peerCast/commandCast) < commandTarget {
			b.Errorf("%s: want %d× for the library and %d× for parse", k.name, libraryTarget, commandTarget)
		}
	}
}

func build(t testing.TB) string {
	binary := filepath.Join(t.TempDir(), "shellac")
	cmd := exec.Command("go", "build", "-trimpath", "-o", binary, "../../cmd/shellac")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is built
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return binary
}

// record cuts a stream into the events of a recording, each of up to most bytes.
func record(stream []byte, most int) *cast.Recording {
	var events []cast.Event
	for r := rand.New(rand.NewPCG(3, 3)); len(stream) > 0; {
		n := min(1+r.IntN(most), len(stream))
		for n < len(stream) && !utf8.RuneStart(stream[n]) {
			n++
		}
		events = append(events, cast.Event{Time: time.Duration(len(events)) * 137 * time.Microsecond, Code: cast.Output, Data: stream[:n]})
		stream = stream[n:]
	}
	return cast.New(cast.Header{Size: cast.Size{Cols: benchCols, Rows: benchRows}}, events)
}

func xtermSeconds(b *testing.B, file string) float64 {
	out, err := xterm(b, "time", file).Output()
	if err != nil {
		b.Fatal(err)
	}
	seconds, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	if err != nil {
		b.Fatal(err)
	}
	return seconds
}

// ownSeconds returns this process's CPU time over a job, garbage collection included.
func ownSeconds(job func()) float64 {
	used := func() float64 {
		var u syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u)
		return float64(u.Utime.Nano()+u.Stime.Nano()) / 1e9
	}
	runtime.GC()
	before := used()
	job()
	return used() - before
}

type lineCounter int

func (n *lineCounter) Write(p []byte) (int, error) {
	*n += lineCounter(bytes.Count(p, []byte{'\n'}))
	return len(p), nil
}

func commandSeconds(b *testing.B, binary, file string, commands int) float64 {
	var lines lineCounter
	cmd := exec.Command(binary, "parse", file, "--json", "--size", fmt.Sprintf("%dx%d", benchCols, benchRows))
	cmd.Stdout, cmd.Stderr = &lines, os.Stderr
	if err := cmd.Run(); err != nil || int(lines) != commands {
		b.Fatalf("%d answers for %d commands: %v", lines, commands, err)
	}
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

func feedCharm(stream []byte) {
	term := charm.NewEmulator(benchCols, benchRows)
	defer term.Close()
	go func() { _, _ = io.Copy(io.Discard, term) }() // its replies
	feed(term, stream)
}
