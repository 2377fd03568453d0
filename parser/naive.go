package parser

import (
	"time"

	"github.com/shellac-harness/shellac/parser/vt"
)

// Naive reads a stream as many coding agents do: each C to the next D is a
// command, its output is the text between with escapes stripped, its command
// is the last E, and no code means 0. It stands in for such readers in tests,
// and is wrong wherever they are.
type Naive struct {
	opts    Options
	z       vt.Tokenizer
	out     vt.Clip
	cwd     folder
	line    string
	running bool
	cmd     Command
	clock
	began time.Duration
}

// NewNaive returns a naive parser. It has no use for the size, the nonce or Raw.
func NewNaive(opts Options) *Naive {
	return &Naive{opts: opts, out: vt.Clip{Limit: opts.limit()}}
}

// Write reads the next bytes that the shell wrote. It never fails.
func (n *Naive) Write(p []byte) (int, error) {
	n.z.Feed(p, n.token)
	return len(p), nil
}

// Input does nothing.
func (n *Naive) Input([]byte) {}

// Resize does nothing.
func (n *Naive) Resize(_, _ int) {}

// Exited does nothing.
func (n *Naive) Exited() {}

// Close ends the stream, and reports a command that is still running.
func (n *Naive) Close() error {
	if n.running {
		n.end(Unfinished, nil, n.z.Offset())
	}
	return nil
}

func (n *Naive) token(tok vt.Token) {
	switch {
	case tok.Kind == vt.OSC:
		n.cwd.read(tok.Data)
		if m, ok := ParseMark(tok.Data); ok {
			m.Start, m.End = tok.Start, tok.End
			n.mark(m)
		}
	case !n.running:
	case tok.Kind == vt.Text, tok.Kind == vt.Control && (tok.Data[0] == '\n' || tok.Data[0] == '\t'):
		_, _ = n.out.Write(tok.Data)
		if n.opts.OnOutput != nil {
			n.opts.OnOutput(string(tok.Data))
		}
	}
}

func (n *Naive) mark(m Mark) {
	switch {
	case m.Name == "E" && len(m.Args) > 0:
		n.line = m.Args[0]
	case m.Name == "C" && !n.running:
		n.running, n.began = true, n.timeAt(m.End)
		n.cmd = Command{Command: n.line, Status: Unfinished, Cwd: n.cwd.path, Start: m.Start}
		n.out.Reset()
		if n.opts.OnStart != nil {
			n.opts.OnStart(n.cmd)
		}
	case m.Name == "D" && n.running:
		exit := m.Exit()
		if exit == nil {
			exit = new(0)
		}
		n.end(Finished, exit, m.End)
	}
}

func (n *Naive) end(status Status, exit *int, offset int64) {
	cmd := n.cmd
	cmd.Command, cmd.Status, cmd.Exit, cmd.End = n.line, status, exit, offset
	cmd.Output, cmd.Omitted = n.out.Text()
	cmd.Duration = seconds(n.timeAt(offset) - n.began)
	n.running, n.line = false, ""
	if n.opts.OnEnd != nil {
		n.opts.OnEnd(cmd)
	}
}
