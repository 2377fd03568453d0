package live

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"time"
)

// inputPause is how long a command must be quiet before it is offered input.
const inputPause = 20 * time.Millisecond

var errNoInput = errors.New("it was waiting for a key, and the input has ended")

// input reads [Options.Input] a line at a time, and only when a program waits
// for one: a caller's loop may need the rest.
type input struct {
	wanted chan struct{}
	lines  chan string
	asked  bool
	// ends counts the Ctrl+D that the present command has had.
	ends int
}

func newInput(life context.Context, from io.Reader) *input {
	if from == nil {
		return nil
	}
	in := &input{wanted: make(chan struct{}, 1), lines: make(chan string, 1)}
	go func() {
		defer close(in.lines)
		// A terminal drops what does not fit in its line, which holds 1024 bytes on macOS.
		for lines := bufio.NewReaderSize(from, 512); ; {
			select {
			case <-in.wanted:
			case <-life.Done():
				return
			}
			line, err := lines.ReadSlice('\n')
			if len(line) > 0 {
				in.lines <- string(line)
			}
			if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
				return
			}
		}
	}()
	return in
}

func (in *input) begin() {
	if in != nil {
		in.ends = 0
	}
}

// serve gives a waiting program what there is. It fails if nothing can wake it.
func (in *input) serve(p *pane) error {
	if !in.asked {
		in.asked = true
		in.wanted <- struct{}{}
	}
	select {
	case line, more := <-in.lines:
		if !more {
			return in.end(p)
		}
		keys, whole := strings.CutSuffix(line, "\n")
		if whole {
			keys = strings.TrimSuffix(keys, "\r") + "\r"
		} else if p.Canonical() {
			keys += ctrlD // It hands over a part of a line.
		}
		in.asked = false
		p.Send(keys)
	default:
	}
	return nil
}

func (in *input) end(p *pane) error {
	// A program may ask several questions, and one that asks for ever is stalled.
	const mostEnds = 32
	switch {
	case p.Canonical() && in.ends < mostEnds:
		in.ends++
		p.Send(ctrlD)
	case p.quiet() > grace && p.Stalled():
		return errNoInput
	}
	return nil
}
