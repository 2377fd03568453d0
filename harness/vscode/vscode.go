// Package vscode is real VS Code as a client: an installed code-server, shown in
// headless Chromium, with an extension that calls executeCommand and read() as
// agents do. One editor serves many terminals. It listens on loopback only,
// behind a secret.
package vscode

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shellac-harness/shellac/harness/chromium"
	"github.com/shellac-harness/shellac/harness/client"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/process"
)

// Name is that of the client, and of the integration that it injects.
const Name = "vscode"

// MostTerminals is how many should be open at once: one thread parses them all.
const MostTerminals = 5

// Client is a [recorder.Resident].
type Client struct {
	install install
	// zsh is held while one starts. VS Code rewrites the same start-up files for
	// each, under any other that is reading them.
	zsh sync.Mutex

	mu     sync.Mutex
	editor *editor
}

// New finds code-server and Chromium, and starts nothing.
func New() (*Client, error) {
	found, err := findInstall()
	if err == nil {
		_, err = chromium.Find()
	}
	return &Client{install: found}, err
}

// Name implements [recorder.Client].
func (*Client) Name() string { return Name }

// Version is that of VS Code, not that of code-server.
func (c *Client) Version() string { return c.install.version }

// Prepare must be called before each Open. It starts an editor, if there is none
// or the last was lost, which lives no longer than ctx.
func (c *Client) Prepare(ctx context.Context) (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.editor != nil && c.editor.ctx.Err() == nil {
		return nil
	}
	if err := cmp.Or(c.closeEditor(), context.Cause(ctx)); err != nil {
		return err
	}
	c.editor, err = startEditor(ctx, c.install)
	return err
}

// Close ends the editor, and removes its files.
func (c *Client) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closeEditor()
}

func (c *Client) closeEditor() error {
	e := c.editor
	if c.editor = nil; e == nil {
		return nil
	}
	return e.close()
}

// Open implements [recorder.Client].
func (c *Client) Open(ctx context.Context, opening recorder.Opening, reply func(recorder.Reply)) (recorder.Conversation, error) {
	c.mu.Lock()
	e := c.editor
	c.mu.Unlock()
	if e == nil {
		return nil, errors.New("VS Code is not running")
	}
	if opening.Cell.Shell.Family == "zsh" && opening.Cell.Name.Integration == Name {
		c.zsh.Lock()
		unlock := sync.OnceFunc(c.zsh.Unlock)
		defer unlock()
		defer time.AfterFunc(2*time.Second, unlock).Stop() // One that never gets ready must not fail the rest.
	}
	errStuck := errors.New("VS Code has stopped opening terminals")
	var l *line
	select {
	case l = <-e.offers:
	case <-e.ctx.Done():
		return nil, context.Cause(e.ctx)
	case <-ctx.Done():
		e.lose(errStuck)
		return nil, context.Cause(ctx)
	}
	for _, pid := range e.pids {
		process.ResetPeakMemory(pid)
	}
	conversation, err := client.Converse(ctx, l.carry, openMessage(opening), e.memory, func(r recorder.Reply) {
		r.Output = render(r.Output)
		reply(r)
	})
	if err != nil {
		if !l.started.Load() {
			e.lose(errStuck)
		}
		return nil, err
	}
	return emulator{conversation}, nil
}

// emulator is a [recorder.Emulator].
type emulator struct{ recorder.Conversation }

func (emulator) Emulates() {}

// openMessage has VS Code inject its own scripts where the cell has them, so
// that its nonce is in them, and keeps it from injecting anywhere else.
func openMessage(o recorder.Opening) client.Message {
	m, env := client.Open(o), o.Variables()
	env["TERM_PROGRAM"] = cmp.Or(env["TERM_PROGRAM"], Name)
	if m["env"] = env; o.Cell.Name.Integration != Name {
		m["argv"] = slices.Concat([]string{"/usr/bin/env"}, o.Argv) // It goes by the program's name.
		return m
	}
	if m["argv"] = o.Argv[:1]; o.Login {
		m["argv"] = []string{o.Argv[0], "-l"}
	}
	if own, moved := env["USER_ZDOTDIR"]; moved {
		env["ZDOTDIR"] = own
	}
	maps.DeleteFunc(env, func(name, _ string) bool { return strings.HasPrefix(name, "VSCODE_") || name == "USER_ZDOTDIR" })
	return m
}

// render turns what read() gave, escapes and all, into what a person would have
// seen. Agents do that worse, and VS Code is not to be blamed for it.
func render(raw string) string {
	screen := vt.New(80, 30) // the size of a terminal that is not shown
	capture, started := screen.Capture(vt.Limit{}), false
	// Like agents, it starts at the first C: under fish 4 the command's echo comes first.
	screen.OnOSC = func(payload []byte, _, _ int64) {
		if mark, _ := parser.ParseMark(payload); mark.Name == "C" && !started {
			started = true
			capture.Restart()
		}
	}
	_, _ = screen.Write([]byte(raw))
	text, _ := capture.Text()
	return text
}
