package live

import (
	"context"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/recorder/terminal"
)

// pane is a program on a terminal, and the parser that reads it. One goroutine uses it.
type pane struct {
	*terminal.Session
	opts   Options
	parser *parser.Parser
	input  *input
	stream stream

	// lastOutput and lastKey are when a byte last passed each way.
	lastOutput, lastKey time.Time
	// marked says that a prompt has been marked, and executing that the last
	// mark to tell of a command was its start.
	marked, executing bool
	// dirty says that the line may hold text.
	dirty bool

	// typing says that a command is on its way in; held keys wait for it.
	typing bool
	held   string
	// submitted says that the answers that come are the present command's.
	submitted bool
	answers   []parser.Command
	// late is what came between the last end mark and the prompt, with a delay.
	late *vt.Capture
}

func newPane(command terminal.Command, nonce string, opts Options, in *input) (p *pane, err error) {
	p = &pane{opts: opts, input: in, stream: stream{deliver: opts.OnOutput}}
	reading := parser.Options{
		Cols: opts.Size.Cols, Rows: opts.Size.Rows, Nonce: nonce,
		MaxBytes: opts.MaxBytes, MaxLines: opts.MaxLines, Raw: opts.Raw, OnEnd: p.ended,
	}
	if opts.OnOutput != nil {
		reading.OnOutput = p.settled
	}
	p.parser = parser.New(reading)
	if p.Session, err = terminal.Start(command, opts.Size, p.observe); err != nil {
		return nil, err
	}
	p.Screen.OnOSC = p.osc
	return p, nil
}

func (p *pane) observe(e cast.Event) {
	if p.opts.Observe != nil {
		p.opts.Observe(e)
	}
	switch p.parser.SetTime(e.Time); e.Code {
	case cast.Output:
		p.lastOutput = time.Now()
		_, _ = p.parser.Write(e.Data)
	case cast.Input:
		p.lastKey = time.Now()
		p.parser.Input(e.Data)
	case cast.Resize:
		p.parser.Resize(e.Size().Cols, e.Size().Rows)
	default:
	}
}

func (p *pane) osc(payload []byte, _, _ int64) {
	mark, _ := parser.ParseMark(payload)
	switch mark.Name {
	case "C":
		p.executing = true
	case "D":
		if p.executing && p.submitted && p.opts.Delay > 0 {
			p.stopLate()
			p.late = p.Screen.Capture(vt.Limit{Bytes: p.opts.MaxBytes, Lines: p.opts.MaxLines})
		}
		p.executing = false
	case "A":
		p.marked, p.executing = true, false
		p.stopLate()
	}
}

func (p *pane) stopLate() {
	if p.late != nil {
		p.late.Stop()
	}
}

func (p *pane) ended(c parser.Command) {
	// No command has this many lines; more are a log that is being printed.
	const most = 4096
	if p.submitted && len(p.answers) < most {
		p.answers = append(p.answers, c)
	}
}

func (p *pane) settled(text string) {
	if p.submitted {
		p.stream.settle(text)
	}
}

// press sends keys that are not a command of ours.
func (p *pane) press(keys string) {
	if p.typing {
		p.held += keys
		return
	}
	p.dirty = true
	p.Send(keys)
}

func (p *pane) gone() bool {
	_, gone := p.Exited()
	return gone
}

// quiet returns how long nothing has passed.
func (p *pane) quiet() time.Duration { return min(time.Since(p.lastOutput), time.Since(p.lastKey)) }

// settle waits a while for the prompt, whatever became of the caller's context.
func (p *pane) settle(limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	_, err := p.Await(ctx, terminal.Idle)
	return err == nil
}
