package recorder

import (
	"context"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

// submit delivers a command and the Enter that ends it.
func (t *take) submit(ctx context.Context, c *command) error {
	if t.caller != nil {
		return t.caller.run(ctx, c)
	}
	lines := strings.Split(c.Text, "\n")
	if c.Early {
		c.Send = scenarios.SendWrite
	}
	if c.Send != scenarios.SendLines && c.Send != scenarios.SendKeys {
		echoed := c.Text
		if c.Send != scenarios.SendPaste && len(lines) > 1 {
			echoed, c.tangled = lines[0], true
		}
		c.watch(t.session.Screen, echoed)
		return t.deliver(ctx, c.Action, c.Text+"\n")
	}
	for i, line := range lines {
		if i > 0 {
			if err := t.awaitTaken(ctx); err != nil {
				return err
			}
		}
		c.watch(t.session.Screen, line)
		if err := t.deliver(ctx, c.Action, line+"\n"); err != nil {
			return err
		}
	}
	return nil
}

// deliver writes text as the action says to, with Enter for each newline. It
// waits between writes, and not after the last.
func (t *take) deliver(ctx context.Context, action scenarios.Action, text string) error {
	keys := strings.ReplaceAll(text, "\n", "\r")
	var writes []string
	between := t.awaitTaken
	switch action.Send {
	case scenarios.SendWrite:
		writes = []string{keys}
	case scenarios.SendLines:
		writes = strings.SplitAfter(keys, "\r")
	case scenarios.SendKeys:
		writes = strings.Split(keys, "")
	case scenarios.SendPaste:
		pasted, submits := strings.CutSuffix(text, "\n")
		if writes = []string{terminal.Paste(pasted, t.Cell.Shell.AddLine)}; submits {
			writes = append(writes, "\r")
		}
	case scenarios.SendPieces:
		for piece := range slices.Chunk([]rune(keys), action.Piece) {
			writes = append(writes, string(piece))
		}
		// An agent does not wait for the prompt: its next piece can meet a slow hook.
		between = func(ctx context.Context) error { return t.awaitUnderWay(ctx, patience) }
	}
	for i, write := range slices.DeleteFunc(writes, func(w string) bool { return w == "" }) {
		if i > 0 {
			if err := between(ctx); err != nil {
				return err
			}
		}
		if err := t.press(ctx, write); err != nil {
			return err
		}
	}
	return nil
}

// press sends keys, or has the client send them.
func (t *take) press(ctx context.Context, keys string) error {
	if t.caller != nil {
		return t.caller.press(ctx, keys)
	}
	t.session.Send(keys)
	return nil
}
