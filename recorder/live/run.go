package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/shellac-harness/shellac/recorder/terminal"
)

// grace is how long a command has to end after Ctrl+C, and the shell to show
// that a command is over when it is reading keys and has sent no end mark.
const grace = time.Second

// run submits one command to a lasting shell.
func (p *pane) run(ctx context.Context, text, keys string) Answer {
	if err := p.deliver(ctx, keys); err != nil {
		return notRun(err.Error())
	}
	p.submit()
	p.Send("\r")
	if p.held != "" {
		p.press(p.held)
		p.held = ""
	}
	stopped := p.follow(ctx, func(state terminal.State) bool {
		// The shell's own `read` may use its line editor, and so look like a prompt.
		return state == terminal.Idle && (!p.executing || p.input == nil && p.quiet() > grace)
	})
	if stopped == nil && p.opts.Delay > 0 {
		delayed, cancel := context.WithTimeout(ctx, p.opts.Delay)
		_ = p.Until(delayed, p.gone)
		cancel()
	}
	return p.conclude(text, stopped)
}

func (p *pane) submit() { p.submitted, p.answers, p.late, p.stream.ahead = true, nil, nil, "" }

// deliver puts keys on a clean line.
func (p *pane) deliver(ctx context.Context, keys string) error {
	p.typing = true
	defer func() { p.typing = false }()
	if err := p.awaitPrompt(ctx); err != nil {
		return err
	}
	// The screen shows what a start-up file put there, and a reply to a query
	// that a program left unread.
	if p.dirty || p.parser.Editing() != "" {
		if err := cmp.Or(p.CancelLine(ctx), p.awaitPrompt(ctx)); err != nil {
			return err
		}
	}
	p.parser.Idle()
	p.dirty, p.executing = true, false
	p.Send(keys)
	err := p.awaitPrompt(ctx)
	p.dirty = err != nil
	return err
}

func (p *pane) awaitPrompt(ctx context.Context) error {
	_, err := p.Await(ctx, terminal.Idle)
	if status, gone := p.Exited(); gone {
		return fmt.Errorf("the shell has died: it exited with status %d", status)
	}
	return err
}

// follow streams the command's output until it is over or the program is gone.
// If it has to be stopped, that is done, and the error says why.
func (p *pane) follow(ctx context.Context, over func(terminal.State) bool) (stopped error) {
	p.input.begin()
	err := p.Until(ctx, func() bool {
		// Telling whether a program reads costs more, and only matters after a pause.
		least := terminal.Idle
		if p.input != nil && p.quiet() > inputPause {
			least = terminal.Reading
		}
		state := p.Look(least)
		if state == terminal.Gone || over(state) {
			return true
		}
		waits := least == terminal.Reading && state >= terminal.Reading
		if p.stream.deliver != nil && p.stream.seen != p.lastOutput || waits {
			p.stream.seen = p.lastOutput
			p.stream.peek(p.parser.Unsettled(), waits)
		}
		if waits {
			stopped = p.input.serve(p)
		}
		return stopped != nil
	})
	if stopped = cmp.Or(stopped, err); stopped != nil && !errors.Is(stopped, errClosed) {
		p.terminate()
	}
	return stopped
}

// terminate ends the running command. A loop may start one job after another,
// so it tries several times, and in the end kills the shell.
func (p *pane) terminate() {
	for range 3 {
		kill := p.Job()
		p.Send(ctrlC)
		back := p.settle(grace)
		if killed := kill(); back && !killed || (back || killed) && p.settle(grace/4) {
			return
		}
	}
	p.Kill()
	p.settle(grace)
}
