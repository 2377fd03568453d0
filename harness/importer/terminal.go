package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/harness/redact"
	"github.com/shellac-harness/shellac/parser"
)

// sampleBytes is how much of a terminal's output is kept, to describe it.
const sampleBytes = 256 << 10

// A terminal is one stream of a file.
type terminal struct {
	name string
	// life counts the terminals that have had its id.
	life int
	used bool
	// held has, for output and for input, half of a UTF-16 pair that an entry ended in.
	held [2][]byte

	// What the file states about it.
	size         cast.Size
	shell, nonce string
	env          []string
	meta         *cast.Meta
	// intervals says that each time counts from the event before.
	intervals bool

	// What the survey saw of it.
	start  time.Duration
	seen   bool
	bytes  int64
	sample []byte
	room   int
	// busy says that a line was submitted, or that a command started.
	busy bool
	// laterSize is the first size that was set after some output.
	laterSize cast.Size
}

func (t *terminal) observe(e cast.Event) {
	const year = 365 * 24 * time.Hour
	if !t.seen && e.Time > year { // a log gives the date
		t.start, t.seen = e.Time, true
	}
	switch e.Code {
	case cast.Output:
		t.bytes += int64(len(e.Data))
		t.sample = append(t.sample, e.Data[:min(len(e.Data), t.room-len(t.sample))]...)
		t.busy = t.busy || bytes.Contains(e.Data, []byte("33;C")) || bytes.Contains(e.Data, []byte("33;E"))
	case cast.Input:
		t.busy = t.busy || bytes.ContainsAny(e.Data, "\r\n\x03")
	case cast.Resize:
		if t.bytes == 0 {
			t.size = e.Size()
		}
		t.laterSize = cmp.Or(t.laterSize, e.Size())
	}
}

// setShell takes the shell's name from the path of its program.
func (t *terminal) setShell(program string) {
	name := strings.TrimSuffix(strings.ToLower(program[strings.LastIndexAny(program, `/\`)+1:]), ".exe")
	if slices.Contains([]string{"bash", "zsh", "fish", "pwsh", "powershell", "nu", "sh", "cmd"}, name) {
		t.shell = name
	}
}

// choose returns the terminal that was asked for, or the only one that could be meant.
func (p *pass) choose() (*terminal, error) {
	shown := slices.DeleteFunc(slices.Clone(p.terminals), func(t *terminal) bool { return t.bytes == 0 })
	busy := slices.DeleteFunc(slices.Clone(shown), func(t *terminal) bool { return !t.busy })
	named := slices.IndexFunc(shown, func(t *terminal) bool { return t.name == p.Terminal })
	var t *terminal
	switch {
	case len(shown) == 0:
		return nil, errors.New(strings.Join(append([]string{"it looks like " + p.form.about + ", but holds no terminal output"}, p.allNotes()...), "; "))
	case named >= 0:
		return shown[named], nil
	case p.Terminal != "":
		return nil, fmt.Errorf("it has no output of a terminal %q; pick one of these with --terminal:%s", p.Terminal, list(shown))
	case len(shown) == 1:
		t = shown[0]
	case len(busy) == 1:
		t = busy[0]
		p.note("took terminal %s of %d, as no command was entered in another (--terminal picks one)", t.name, len(shown))
	default:
		return nil, fmt.Errorf("it holds %d terminals; pick one with --terminal:%s", len(shown), list(shown))
	}
	if p.form.name == "xterm" && t.mixed() {
		return nil, fmt.Errorf("it mixes several terminals, and does not say which wrote what: import ptyhost.log, which does, or take the mixture with --terminal %s", t.name)
	}
	return t, nil
}

// mixed reports whether marks carry more than one nonce.
func (t *terminal) mixed() bool {
	all := regexp.MustCompile(`\x1b\]633;(?:E;[^;\a]*|EnvSingleEnd);([\da-f-]{36})`).FindAllSubmatch(t.sample, -1)
	return slices.ContainsFunc(all, func(m [][]byte) bool { return !bytes.Equal(m[1], all[0][1]) })
}

// list describes terminals well enough to tell which one a report is about.
func list(terminals []*terminal) string {
	const most, commands = 20, 3
	var out strings.Builder
	for _, t := range terminals[:min(len(terminals), most)] {
		var ran []string
		reader := parser.New(parser.Options{Cols: t.size.Cols, Rows: t.size.Rows, OnEnd: func(c parser.Command) {
			if c.Status != parser.NotRun && len(ran) < commands {
				ran = append(ran, cast.Quote(redact.Text(c.Command)))
			}
		}})
		_, _ = reader.Write(t.sample)
		_ = reader.Close()
		fmt.Fprintf(&out, "\n  --terminal %-9s %s, ran %s", t.name, strings.TrimPrefix(fmt.Sprintf("%s, %d bytes", t.shell, t.bytes), ", "), cmp.Or(strings.Join(ran, ", "), "nothing"))
	}
	if len(terminals) > most {
		fmt.Fprintf(&out, "\n  and %d more, up to %s", len(terminals)-most, terminals[len(terminals)-1].name)
	}
	return out.String()
}

// sizeOf returns the size that a terminal had at its start, or the likeliest.
func (p *pass) sizeOf(t *terminal) cast.Size {
	if t.size.Check() == nil {
		return t.size
	}
	size, reason := cmp.Or(t.laterSize, cast.DefaultSize), ""
	for _, m := range regexp.MustCompile(`\x1b\[(\d{1,3});(\d{1,3})H`).FindAllSubmatch(t.sample, -1) {
		row, _ := strconv.Atoi(string(m[1]))
		col, _ := strconv.Atoi(string(m[2]))
		if row < cast.MaxRows && col < 999 { // a program finds the size by a move far past it
			size = cast.Size{Cols: max(size.Cols, col), Rows: max(size.Rows, row)}
		}
	}
	// zsh and fish follow their end-of-line mark with spaces up to the margin.
	if m := regexp.MustCompile(`(?:[%#]|⏎|¶)(?:\x1b(?:\[[\d;]*m|\(B)|\x0f)*( {20,})\r(?: |⏎ |¶ )\r`).FindSubmatch(t.sample); m != nil && len(m[1]) < cast.MaxCols {
		size.Cols, reason = len(m[1])+1, ", with the width that the shell's padding shows"
	}
	p.note("the file does not give the terminal's size: took %s%s (--size sets it)", size, reason)
	return size
}
