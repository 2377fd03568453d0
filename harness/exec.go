package harness

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/segmentio/encoding/json"

	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/recorder/live"
)

// ExecOptions say how [Exec] runs and prints.
type ExecOptions struct {
	live.Options
	JSON           bool
	Stdout, Stderr io.Writer
}

// Exec runs each command in one live shell and prints its answer. Its error is
// [ErrFault] unless every one exited 0.
func Exec(ctx context.Context, commands []string, o ExecOptions) (err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	out := &outlet{ctx: ctx, stop: stop, to: o.Stdout}
	console := &execConsole{out: out, raw: o.Raw, maxLines: o.MaxLines}
	if !o.JSON {
		o.OnOutput = console.output
	}
	shell, err := live.Start(ctx, o.Options)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(shell.Close(), err) }()
	if why := shell.Fallback(); why != nil {
		fmt.Fprintf(o.Stderr, "shellac: %s\nshellac: each command runs in a plain subprocess instead; `shellac doctor` finds the cause\n", vt.Visible(why.Error()))
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, command := range commands {
		if !o.JSON {
			console.begin(command)
		}
		answer := shell.Run(ctx, command)
		if o.JSON {
			_ = encoder.Encode(answer) // A failed write stops the run.
		} else {
			console.end(answer, shell.Fallback())
		}
		if !answer.Succeeded() {
			err = ErrFault
		}
	}
	return cmp.Or(context.Cause(ctx), err)
}

// execConsole prints answers for a person. With a limit, the head is shown as it
// comes and the tail when the command is over.
type execConsole struct {
	out      io.Writer
	raw      bool
	maxLines int

	head     strings.Builder
	lines    int
	openLine bool
}

// headBytes bounds a head of very long lines. It is within what an answer keeps.
const headBytes = vt.DefaultBytes / 4

func (c *execConsole) begin(command string) {
	c.head.Reset()
	c.lines = 0
	fmt.Fprintln(c.out, report.Prompted(command))
}

func (c *execConsole) output(text string) {
	if c.maxLines > 0 {
		kept := 0
		for line := range strings.Lines(text) {
			if c.lines >= (c.maxLines+1)/2 || c.head.Len()+len(line) > headBytes {
				c.lines = c.maxLines
				break
			}
			c.head.WriteString(line)
			if kept += len(line); strings.HasSuffix(line, "\n") {
				c.lines++
			}
		}
		text = text[:kept]
	}
	c.print(text)
}

func (c *execConsole) print(text string) {
	if text == "" {
		return
	}
	if c.openLine = !strings.HasSuffix(text, "\n"); !c.raw {
		text = vt.Visible(text)
	}
	_, _ = io.WriteString(c.out, text)
}

func (c *execConsole) line(text string) {
	if c.openLine {
		c.print("\n")
	}
	c.print(text + "\n")
}

func (c *execConsole) end(a live.Answer, fallback error) {
	switch {
	case a.Status == "not-run":
		c.print(a.Output)
	case c.maxLines == 0:
		a.Omitted = 0
	case c.lines >= (c.maxLines+1)/2:
		rest, streamed := strings.CutPrefix(a.Output, c.head.String())
		if lines := strings.SplitAfterN(a.Output, "\n", (c.maxLines+1)/2+1); !streamed {
			rest = lines[len(lines)-1] // The head has been drawn over.
		}
		if a.Omitted > 0 && strings.Count(c.head.String(), "\n") == (c.maxLines+1)/2 {
			c.line(fmt.Sprintf("[... %d bytes omitted ...]", a.Omitted))
		}
		c.print(rest)
	}
	ending := strings.TrimSuffix(report.Ending(a.Command), "]")
	if a.Subprocess {
		ending += "; in a plain subprocess"
	}
	if a.Note != "" && (fallback == nil || a.Note != fallback.Error()) {
		ending += ": " + vt.Visible(a.Note)
	}
	c.line(ending + "]")
}

// outlet is a writer that stops a run when it fails. Once the run is stopped,
// it does not wait long for a reader that has stopped reading.
type outlet struct {
	ctx    context.Context
	stop   context.CancelCauseFunc
	to     io.Writer
	failed error
}

func (o *outlet) Write(p []byte) (int, error) {
	if o.failed != nil {
		return 0, o.failed
	}
	done := make(chan error, 1)
	go func() {
		_, err := o.to.Write(p)
		done <- err
	}()
	select {
	case o.failed = <-done:
	case <-o.ctx.Done():
		select {
		case o.failed = <-done:
		case <-time.After(time.Second):
			o.failed = context.Cause(o.ctx)
		}
	}
	if o.failed != nil {
		o.stop(o.failed)
		return 0, o.failed
	}
	return len(p), nil
}
