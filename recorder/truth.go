package recorder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/terminal"
)

// check holds a command that is over against its truth. What does not hold is
// a doubt, as the integration may be the cause, unless the shell is being asked.
func (t *take) check(ctx context.Context, c *command) error {
	c.stop()
	effects := t.checkEffects(c.Truth)
	if effects != nil {
		t.session.Note(cast.Unmet, effects.Error())
	}
	if !c.asked {
		if effects != nil || c.glimpse() != nil {
			t.report.Doubts = append(t.report.Doubts, c.Step)
		}
		return nil
	}
	if effects != nil {
		return t.untrue(c, effects)
	}
	return t.askAfter(ctx, c)
}

func (t *take) untrue(c *command, why error) *Error {
	err := t.fail(Untrue, c.Action, "false expect: %v", why)
	if c.screen != nil {
		err.Screen = c.screen
	}
	return err
}

// onScreen turns the result of a check of the output into the job's error, if any.
func (t *take) onScreen(c *command, why error) error {
	if why == nil {
		return nil
	}
	err := t.untrue(c, why)
	err.OnScreen = true
	return err
}

// checkEffects checks what the command did to the shell and to the disk.
func (t *take) checkEffects(truth *cast.Truth) error {
	if status, gone := t.session.Exited(); gone && t.state == terminal.Gone && truth.Status != "unknown" {
		return fmt.Errorf("the shell exited with status %d, and `status: unknown` is not expected", status)
	}
	for _, name := range truth.Creates {
		if _, err := os.Lstat(filepath.Join(t.home, name)); err != nil {
			return fmt.Errorf("the file %q was not created", name)
		}
	}
	for _, name := range truth.Absent {
		if _, err := os.Lstat(filepath.Join(t.home, name)); !errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("the file %q is not absent", name)
		}
	}
	return nil
}

// glimpse looks for the stated output in all that followed the echo. It does
// not know where the prompt begins, so it cannot see surplus text.
func (c *command) glimpse() error {
	if c.Truth.Output == nil && len(c.Truth.Contains) == 0 {
		return nil
	}
	shown := strings.Join(c.texts(), "\n")
	if c.Truth.Output != nil {
		rest := shown
		for line := range strings.SplitSeq(*c.Truth.Output, "\n") {
			var found bool
			if _, rest, found = strings.Cut(rest, line); !found {
				return fmt.Errorf("the screen showed %s, without %s", cast.Quote(shown), cast.Quote(line))
			}
		}
	}
	return cast.Expect{Contains: c.Truth.Contains}.CheckOutput(shown)
}

// checkOutput is exact where the output can be cut out of what was shown: it
// lies between the text that came before and after the shell's own answer.
//
// pwsh's editor is padded: it erases a suggestion with spaces, which stay on the
// rows that the output is then printed on.
func (c *command) checkOutput(r reply, padded bool) error {
	var output strings.Builder
	exact := !c.tangled
	for i, text := range c.texts() {
		text, atPrompt := strings.CutSuffix(strings.TrimPrefix(text, r.before), r.after)
		switch {
		case atPrompt:
			output.WriteString(text)
		case i == len(c.lines)-1 || strings.Contains(text, "\n"):
			exact = false // It is not a continuation prompt, so the prompt has changed.
		}
	}
	if !exact {
		return c.checkLoosely()
	}
	err := c.Truth.CheckOutput(output.String())
	if err != nil && padded && c.Truth.CheckOutput(padding.ReplaceAllString(output.String(), "")) == nil {
		return nil
	}
	return err
}

var padding = regexp.MustCompile(`(?m) +$`)

// checkLoosely is [command.glimpse] and `matches`, whose anchors then fit any row.
func (c *command) checkLoosely() error {
	if err := c.glimpse(); err != nil || c.Truth.Matches == "" {
		return err
	}
	return cast.Expect{Matches: "(?m)" + c.Truth.Matches}.CheckOutput(strings.Join(c.texts(), "\n"))
}
