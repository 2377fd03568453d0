package simulate

import (
	"bytes"
	"io"
	"sync"
	"time"

	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
)

const (
	// gap is long enough for a terminal to take two writes as two reads. VS Code
	// joins those that come within 5 ms.
	gap = 15 * time.Millisecond
	// Output is held back for no longer than this, so that a program that asks a
	// question can be answered.
	longestHold = 200 * time.Millisecond
	mostHeld    = 64 << 10
)

// Output passes a shell's output on, with the faults that concern it. No byte
// is lost or added. Its first error sticks.
type Output struct {
	faults Faults
	out    io.Writer

	mu sync.Mutex
	// pending starts with a sequence that may yet turn out to be a mark.
	pending []byte
	// held is the running command's output, which EarlyEnd keeps until its D.
	held    []byte
	running bool
	timer   *time.Timer
	err     error
}

// Output returns a writer that passes on to out.
func (fs Faults) Output(out io.Writer) *Output { return &Output{faults: fs, out: out} }

func (o *Output) Write(p []byte) (int, error) {
	if !o.faults.Has(EarlyEnd) && !o.faults.Has(SplitMarks) {
		return o.out.Write(p)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	stream := append(o.pending, p...)
	var tokenizer vt.Tokenizer
	var passed, whole int64
	tokenizer.Feed(stream, func(t vt.Token) {
		if whole = t.End; t.Kind != vt.OSC {
			return
		}
		if m, ok := parser.ParseMark(t.Data); ok {
			o.text(stream[passed:t.Start])
			o.mark(m, stream[t.Start:t.End])
			passed = t.End
		}
	})
	o.text(stream[passed:whole])
	if o.pending = bytes.Clone(stream[whole:]); len(o.pending)+len(o.held) > mostHeld {
		o.flush()
	}
	if o.timer == nil && len(o.pending)+len(o.held) > 0 {
		o.timer = time.AfterFunc(longestHold, func() { _ = o.Flush() })
	}
	return len(p), o.err
}

// Flush passes on whatever is held back.
func (o *Output) Flush() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	return o.err
}

// Holds reports whether any output has yet to be passed on.
func (o *Output) Holds() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.pending)+len(o.held) > 0
}

func (o *Output) flush() {
	if o.timer != nil {
		o.timer.Stop()
	}
	o.write(append(o.held, o.pending...))
	o.held, o.pending, o.timer = nil, nil, nil
}

func (o *Output) text(p []byte) {
	if o.running && o.faults.Has(EarlyEnd) {
		o.held = append(o.held, p...)
	} else {
		o.write(p)
	}
}

func (o *Output) mark(m parser.Mark, raw []byte) {
	if o.faults.Has(SplitMarks) {
		// After the lone ESC, and ahead of the terminator's last byte.
		for _, piece := range [][]byte{raw[:1], raw[1 : len(raw)-1]} {
			o.write(piece)
			time.Sleep(gap)
		}
		raw = raw[len(raw)-1:]
	}
	o.write(raw)
	switch m.Name {
	case "C":
		o.running = true
	case "D", "A":
		if o.running = false; len(o.held) > 0 {
			time.Sleep(gap)
			o.write(o.held)
			o.held = nil
		}
	}
}

func (o *Output) write(p []byte) {
	if o.err == nil && len(p) > 0 {
		_, o.err = o.out.Write(p)
	}
}
