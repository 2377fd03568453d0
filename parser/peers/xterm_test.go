package peers

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/parser/vt"
)

var streams = flag.Int("streams", 300, "how many generated streams to compare with xterm.js")

func xterm(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	const driver = "../../.node/out/parser/testdata/xterm/driver.js"
	if _, err := os.Stat(driver); err != nil {
		t.Skip("needs @xterm/headless: run make tools-node")
	}
	cmd := exec.Command("node", append([]string{driver}, args...)...)
	cmd.Stderr = os.Stderr
	return cmd
}

type size struct {
	Cols int `json:"cols"`
	Rows int `json:"rows"`
}

type step struct {
	Data   string `json:"data,omitempty"`
	Resize *size  `json:"resize,omitempty"`
}

type job struct {
	size
	Steps []step `json:"steps"`
}

type rendering struct {
	Text     string
	Row, Col int
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// generate makes a stream that stays clear of the deliberate differences which
// docs/parser.md lists.
func generate(seed uint64) job {
	r := rand.New(rand.NewPCG(seed, 1))
	j := job{size: size{pick(r, 5, 10, 17, 40, 80), pick(r, 2, 4, 9, 24)}}
	wild := r.IntN(2) == 0
	var b strings.Builder
	for range 10 + r.IntN(150) {
		b.WriteString(piece(r, j.size, wild))
	}
	j.Steps = []step{{Data: b.String()}}
	if seed%4 == 3 {
		j.Steps = resized(r, j.size)
	}
	return j
}

// resized returns lines of output, between which the size changes.
func resized(r *rand.Rand, s size) (steps []step) {
	for range 1 + r.IntN(4) {
		var b strings.Builder
		for range r.IntN(2 * s.Rows) {
			b.WriteString(text(r, pick(r, 4, 3*s.Cols)) + "\r\n")
		}
		s = size{pick(r, 5, 10, 17, 40, 80), pick(r, 2, 4, 9, 24)}
		steps = append(steps, step{Data: b.String(), Resize: new(s)})
	}
	return append(steps, step{Data: text(r, 2*s.Cols)})
}

func text(r *rand.Rand, n int) string {
	var b strings.Builder
	for range 1 + r.IntN(n) {
		if r.IntN(5) > 0 {
			b.WriteByte("abcdefghijklmnopqrstuvwxyz0123456789%;[ "[r.IntN(40)])
		} else {
			b.WriteString(pick(r, "é", "Ü", "✓", "█", "─", "本", "語", "한", "🚀", "❌", "e\u0301", "本\u0308\u0301", "x\u200d"))
		}
	}
	return b.String()
}

// piece returns text or a sequence: one that command-line programs use, or, if
// wild, one that full-screen programs do.
func piece(r *rand.Rand, s size, wild bool) string {
	count := func(most int) string { return pick(r, "", "0", "1", "2", fmt.Sprint(r.IntN(most+3))) }
	kinds := 14
	if wild {
		kinds = 21
	}
	switch r.IntN(kinds) {
	case 0, 1, 2, 3:
		return text(r, pick(r, 4, 12, 2*s.Cols))
	case 4, 5:
		return "\r\n"
	case 6:
		return pick(r, "\r", "\n", "\b", "\b\b", "\t", "\a", "\x00", "\v")
	case 7:
		return "\x1b[" + pick(r, "", "0", "1;31", "38;5;208", "38:2::1:2:3", "48;2;10;200;30;1") + "m"
	case 8:
		return "\x1b[" + count(s.Rows) + pick(r, "A", "B", "E", "F")
	case 9:
		return "\x1b[" + count(s.Cols) + pick(r, "C", "D", "G")
	case 10:
		return "\x1b[" + pick(r, "K", "0K", "1K", "2K", "J", "?K")
	case 11:
		return pick(r, "\x1b]0;Ü✓本\a", "\x1b]633;D;0\x1b\\", "\x1b]8;;https://example.com\a", "\x1bP+q544e\x1b\\", "\x1b_Gi=1\x1b\\", "\x1b[?25l", "\x1b[>4;1m", "\x1b[2 q", "\x1b=", "\x1b]0;open\x1b[m", "\x1b[1\x18", "\x1b[1\r;2m")
	case 12:
		return pick(r, "\x1b7", "\x1b8", "\x1b[s", "\x1b[u")
	case 13:
		return "\x1b[" + count(s.Cols) + pick(r, "X", "P", "@")
	case 14:
		return "\x1b[" + count(s.Rows) + pick(r, ";"+count(s.Cols)+"H", "H", "d", "e")
	case 15:
		return "\x1b[" + count(s.Rows) + pick(r, "L", "M", "T")
	case 16:
		return pick(r, "\x1bM", "\x1bD", "\x1bE", "\x1b[2J", "\x1b[H\x1b[2J\x1b[3J\x1b7", "\r\x1b[1J")
	case 17:
		return "\x1b[" + pick(r, "", count(s.Rows)+";"+count(s.Rows)) + "r"
	case 18:
		return "\x1b[?1049h" + text(r, 40) + "\r\n\x1b[H" + text(r, 40) + "\x1b[?1049l"
	case 19:
		return pick(r, "\x1b[?7l", "\x1b[4h", "\x1b(0") + "lqkx" + pick(r, "", "mmmmmmmmmmmm") + "\x1b[?7h\x1b[4l\x1b(B"
	default:
		return pick(r, "-\x1b["+count(s.Cols)+"b", "\x1b["+count(3)+"I", "\x1b["+count(3)+"Z")
	}
}

func (j job) render() rendering {
	term := vt.New(j.Cols, j.Rows)
	capture := term.Capture(vt.Limit{})
	for _, s := range j.Steps {
		_, _ = term.Write([]byte(s.Data))
		if s.Resize != nil {
			term.Resize(s.Resize.Cols, s.Resize.Rows)
		}
	}
	var got rendering
	got.Text, _ = capture.Text()
	got.Row, got.Col = term.Cursor()
	return got
}

var blanks = regexp.MustCompile(`[ \t]+`)

// comparable hides how xterm.js pads the end of its buffer. It turns tabs into
// blank cells, so the width of white space is not compared where there is one.
// After a resize it may bring rows back, so the cursor's row is not either.
func (j job) comparable(r rendering) rendering {
	for _, s := range j.Steps {
		if strings.Contains(s.Data, "\t") {
			r.Text = blanks.ReplaceAllString(r.Text, "")
		}
		if s.Resize != nil {
			r.Row = 0
		}
	}
	r.Text = strings.TrimRight(r.Text, "\n")
	return r
}

func TestAgreesWithXterm(t *testing.T) {
	cmd := xterm(t, "render")
	jobs := make([]job, *streams)
	var in bytes.Buffer
	for i := range jobs {
		jobs[i] = generate(uint64(i))
		if err := json.NewEncoder(&in).Encode(jobs[i]); err != nil {
			t.Fatal(err)
		}
	}
	cmd.Stdin = &in
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	dec, failures := json.NewDecoder(bytes.NewReader(out)), 0
	for seed, j := range jobs {
		var want rendering
		if err := dec.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if got, want := j.comparable(j.render()), j.comparable(want); got != want {
			if failures++; failures <= 5 {
				t.Errorf("seed %d: %+v\n got %#v\nwant %#v", seed, j, got, want)
			}
		}
	}
	if failures > 0 {
		t.Errorf("%d of %d streams differ", failures, len(jobs))
	}
}
