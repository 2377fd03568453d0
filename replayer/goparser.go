package replayer

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Go is a [Parser] that runs in this process. A panic in it is a crash.
type Go struct {
	// Label is its name in goldens and known failures.
	Label string
	// Open returns the parser for one recording, which [Feed] writes to and
	// closes. By then it has passed each command to the options' OnEnd.
	Open func(parser.Options) io.WriteCloser
	// NoCommand says that it leaves out the text of commands.
	NoCommand bool
}

// Name implements [Parser].
func (g Go) Name() string { return g.Label }

// Parse implements [Parser].
func (g Go) Parse(ctx context.Context, rec *cast.Recording) ([]judge.Answer, error) {
	return InTurn(rec, func(rec *cast.Recording) (answers []judge.Answer, err error) {
		defer panicToFault(&err)
		err = Feed(ctx, rec.Events, g.Open(options(rec.Header, func(c parser.Command) {
			answers = append(answers, judge.Answer{Command: c, NoCommand: g.NoCommand})
		})))
		return answers, err
	})
}

func panicToFault(err *error) {
	if value := recover(); value != nil {
		*err = judge.Fault{Kind: judge.Crash, Blame: judge.Parser, Detail: fmt.Sprintf("panic: %v\n%s", value, debug.Stack())}
	}
}
