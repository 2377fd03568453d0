package report

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/shellac-harness/shellac/parser/vt"
)

// Console is where a command writes for a person. On a terminal it has colour
// and a status line; in a pipe it has neither. Any goroutine may use it.
type Console struct {
	out    io.Writer
	width  int // 0 in a pipe
	colour bool

	mu     sync.Mutex
	status string
}

// NewConsole returns a console that writes to out.
func NewConsole(out io.Writer) *Console {
	c := &Console{out: out}
	if f, ok := out.(*os.File); ok && os.Getenv("TERM") != "dumb" {
		c.width, _, _ = term.GetSize(int(f.Fd()))
		c.colour = c.width > 0 && os.Getenv("NO_COLOR") == ""
	}
	return c
}

// Terminal reports whether a person is watching.
func (c *Console) Terminal() bool { return c.width > 0 }

const eraseRow = "\r\x1b[K"

// Write writes whole lines above the status line.
func (c *Console) Write(lines []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.status == "" {
		return c.out.Write(lines)
	}
	_, err := fmt.Fprintf(c.out, "%s%s%s", eraseRow, lines, c.status)
	return len(lines), err
}

// Status replaces the status line, or removes it if text is empty.
func (c *Console) Status(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.Terminal() || text == "" && c.status == "" {
		return
	}
	c.status = runewidth.Truncate(strings.Join(strings.Fields(vt.Visible(text)), " "), c.width-1, "…")
	fmt.Fprint(c.out, eraseRow+c.status)
}

// Progress shows a bar on the status line.
func (c *Console) Progress(done, total int, text string) {
	const width = 20
	filled := width * min(done, total) / max(total, 1)
	c.Status(fmt.Sprintf("%s%s %d/%d %s", strings.Repeat("█", filled), strings.Repeat("░", width-filled), done, total, text))
}

// Paint gives text a verdict's colour.
func (c *Console) Paint(v Verdict, text string) string {
	if !c.colour {
		return text
	}
	code := map[Verdict]string{Pass: "32", Known: "33", Skip: "2", Fixed: "1;35", Fail: "1;31", Error: "1;31"}[v]
	return "\x1b[" + code + "m" + text + "\x1b[m"
}
