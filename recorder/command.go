package recorder

import (
	"strings"
	"unicode"

	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/scenarios"
)

// command is a submitted command, and what the screen has shown since.
type command struct {
	scenarios.Action
	// asked says that the shell is to be asked about it.
	asked bool
	// tangled says that the echo of keys, or prompts, may be amid its output.
	tangled bool
	lines   []*typedLine
	// prompt is the last row of an empty prompt, if the shell was asked beforehand.
	prompt string
	// screen holds the rows as it left them, if the shell is asked afterwards.
	screen []string
}

// typedLine follows the screen from the row on which a line was typed.
type typedLine struct {
	typed   string
	capture *vt.Capture
}

// shownBytes is how much of a line's output is kept to check it: its head and tail.
const shownBytes = 1 << 20

// watch is called just before a line of the command is typed.
func (c *command) watch(screen *vt.Terminal, typed string) {
	c.stop()
	limit := shownBytes
	if c.Truth.Output != nil {
		limit += len(*c.Truth.Output)
	}
	if c.asked {
		limit *= 16
	}
	c.lines = append(c.lines, &typedLine{typed, screen.CaptureLine(vt.Limit{Bytes: limit})})
}

func (c *command) stop() {
	if len(c.lines) > 0 {
		c.lines[len(c.lines)-1].capture.Stop()
	}
}

// texts returns, for each line that was typed, the text after its echo. That
// is its output, and then a prompt.
func (c *command) texts() []string {
	texts := make([]string, len(c.lines))
	for i, line := range c.lines {
		text, _ := line.capture.Text()
		texts[i] = afterEcho(text, line.typed)
	}
	return texts
}

// printed reports whether the command has shown text, other than in its own
// echo, which a slow editor may have drawn only in part.
func (c *command) printed(text string) bool {
	texts := c.texts()
	for i, line := range c.lines {
		whole, _ := line.capture.Text()
		if before, _, typed := strings.Cut(line.typed, text); typed && texts[i] == whole {
			texts[i] = afterEcho(whole, before+text)
		}
	}
	return strings.Contains(strings.Join(texts, "\n"), text)
}

// inEditor reports whether the line has been drawn again after a prompt, as
// fish does with one that it rejects.
func (c *command) inEditor() bool {
	if len(c.lines) == 0 {
		return false
	}
	last := len(c.lines) - 1
	typed := strings.TrimSpace(c.lines[last].typed)
	return typed != "" && strings.Contains(lastRow(c.texts()[last]), " "+typed)
}

// afterEcho drops the rows up to the one on which the echo of typed ends. Line
// editors wrap and indent as they please, so white space is not compared. If
// there is no such echo, as after `clear`, all of the text is kept.
func afterEcho(text, typed string) string {
	const promptBytes = 4096
	var squeezed []byte
	var offsets []int
	for i, r := range text[:min(len(text), promptBytes+4*len(typed))] {
		if !unicode.IsSpace(r) {
			for squeezed = append(squeezed, string(r)...); len(offsets) < len(squeezed); {
				offsets = append(offsets, i)
			}
		}
	}
	// A continuation prompt may come between two lines, and the first may have scrolled away.
	end, found := 0, true
	for line := range strings.Lines(typed) {
		want := strings.Join(strings.Fields(line), "")
		at := strings.Index(string(squeezed[end:]), want)
		if found = at >= 0; found {
			end += at + len(want)
		}
	}
	if !found {
		return text
	}
	if end > 0 {
		text = text[offsets[end-1]:]
	}
	_, rest, _ := strings.Cut(text, "\n")
	return rest
}
