package terminal

import (
	"os"
	"os/signal"

	"golang.org/x/term"

	"github.com/shellac-harness/shellac/cast"
)

// Own is the terminal that this process was started in.
type Own struct {
	before  *term.State
	resized chan os.Signal
}

// TakeOwn puts the standard input in raw mode, if it is a terminal, so that
// bytes pass unchanged and unechoed in both directions.
func TakeOwn() *Own {
	own := &Own{resized: make(chan os.Signal, 1)}
	notifyResize(own.resized)
	own.before, _ = term.MakeRaw(int(os.Stdin.Fd()))
	return own
}

// Size is zero where there is no terminal, or it has no size that can be recorded.
func (*Own) Size() cast.Size {
	cols, rows, _ := term.GetSize(int(os.Stdin.Fd()))
	if size := (cast.Size{Cols: cols, Rows: rows}); size.Check() == nil {
		return size
	}
	return cast.Size{}
}

// OnResize has f called with each new size, on another goroutine.
func (o *Own) OnResize(f func(cast.Size)) {
	go func() {
		for range o.resized {
			if size := o.Size(); size != (cast.Size{}) {
				f(size)
			}
		}
	}()
}

// Restore leaves the terminal as it was found.
func (o *Own) Restore() {
	signal.Stop(o.resized)
	close(o.resized)
	if o.before != nil {
		_ = term.Restore(int(os.Stdin.Fd()), o.before)
	}
}
