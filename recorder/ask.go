package recorder

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

// reply is the shell's own word on its last command.
type reply struct {
	given  bool
	status int
	cwd    string
	// before and after are what hooks and the prompt put around the reply.
	before, after string
}

// ask types a command that prints the last exit code and the working folder.
// It exits with that same code, so that the shell is left as it was, or with
// the one that leave gives.
func (t *take) ask(ctx context.Context, leave string) (reply, error) {
	if t.Cell.Shell.Status == "" || t.state != terminal.Idle {
		return reply{}, nil
	}
	if err := t.clearLine(ctx); err != nil {
		return reply{}, err
	}
	question := &command{Action: scenarios.Action{
		Text: `/bin/sh -c 'echo "asked:$1:$PWD:"; exit ${2:-$1}' sh ` + t.Cell.Shell.Status + " " + leave,
		Send: scenarios.SendLines, Truth: &cast.Truth{},
	}}
	if err := t.submit(ctx, question); err != nil {
		return reply{}, err
	}
	if err := t.await(ctx, terminal.Idle); err != nil {
		return reply{}, err
	}
	question.stop()
	m := regexp.MustCompile(`(?s)^(.*?)asked:(-?\d+):([^\n]*):\n(.*)$`).FindStringSubmatch(question.texts()[0])
	if m == nil {
		return reply{}, nil
	}
	status, _ := strconv.Atoi(m[2])
	return reply{given: true, before: m[1], status: status, cwd: m[3], after: m[4]}, nil
}

// askBefore checks where a command starts. For one that is stated not to run,
// it also leaves a failure behind, which only a command that ran can turn into 0.
func (t *take) askBefore(ctx context.Context, c *command) error {
	if !c.asked || c.Verb != scenarios.Run || c.Truth.Cwd == "" && c.Truth.Runs() {
		return nil
	}
	leave := ""
	if !c.Truth.Runs() {
		leave = "99"
	}
	r, err := t.ask(ctx, leave)
	if c.prompt = lastRow(r.after); err != nil || !r.given || c.Truth.Cwd == "" {
		return err
	}
	if want := c.Truth.Folder(t.home); filepath.Clean(r.cwd) != want {
		return t.untrue(c, fmt.Errorf("the command started in %q, not %q", r.cwd, want))
	}
	return nil
}

// askAfter settles the truth of a command that is over.
func (t *take) askAfter(ctx context.Context, c *command) error {
	truth := c.Truth
	if c != t.current() {
		return t.onScreen(c, c.checkLoosely())
	}
	if t.state == terminal.Idle && truth.Status == "unfinished" {
		return t.untrue(c, errors.New("the command is not unfinished: the shell is back at its prompt"))
	}
	if t.state == terminal.Idle && truth.Status == "unknown" && !slices.Contains(strings.Fields(truth.Run), "exec") {
		return t.untrue(c, errors.New("the status is not unknown: the shell lives, and is back at its prompt"))
	}
	// Ctrl+C would replace the status that is asked for, and an empty prompt needs none.
	if texts := c.texts(); c.prompt != "" && lastRow(texts[len(texts)-1]) == c.prompt {
		t.dirty = false
	}
	c.screen = t.screen()
	r, err := t.ask(ctx, "")
	switch {
	case err != nil:
		return err
	case !r.given:
		return t.withoutReply(ctx, c)
	case !truth.Runs() && r.status == 0 && c.Verb == scenarios.Run:
		return t.untrue(c, errors.New("the line ran: the shell says that it exited 0"))
	case !truth.Runs():
		return nil
	case truth.Exit != nil && r.status != *truth.Exit:
		return t.untrue(c, fmt.Errorf("the shell says that the exit code is %d, not %d", r.status, *truth.Exit))
	}
	return t.onScreen(c, c.checkOutput(r, t.Cell.Shell.Family == "pwsh"))
}

// withoutReply is for a shell that did not take the question. If it does once
// the line is cleared, then the command had never left the editor.
func (t *take) withoutReply(ctx context.Context, c *command) error {
	if c.Truth.StatesARun() {
		t.dirty = true
		if r, err := t.ask(ctx, ""); err != nil {
			return err
		} else if r.given {
			return t.untrue(c, errors.New("the line did not run: it, or a line before it, stayed in the shell's editor (state `ran: false` for that line)"))
		}
	}
	return t.onScreen(c, c.checkLoosely())
}

func lastRow(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }
