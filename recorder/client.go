package recorder

import (
	"context"
	"errors"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
	"github.com/shellac-harness/shellac/scenarios/simulate"
)

// Client is a subject that types commands into a terminal of its own, and says
// what came of them. Several terminals may be open at once.
type Client interface {
	// Name is what recordings and known failures call it.
	Name() string
	// Open starts a program in a new terminal, and returns when the client is
	// ready for a command or ctx is done. The context lasts until the terminal
	// is closed. Any goroutine may call reply, which does not block.
	Open(ctx context.Context, opening Opening, reply func(Reply)) (Conversation, error)
}

// Resident is a client that takes long to start, and is kept between cases.
type Resident interface {
	Client
	// Prepare is called before each case, outside its time limits. What it starts
	// may live until ctx is done.
	Prepare(ctx context.Context) error
	// Version is noted in recordings.
	Version() string
}

// Opening is what a client is to start: the relay, in front of a cell's shell.
type Opening struct {
	terminal.Command
	Size  cast.Size
	Cell  scenarios.Cell
	Login bool
	Nonce string
}

// Conversation is a client's terminal. Requests are taken in order, and only
// Close waits for the client.
type Conversation interface {
	// Text presses keys. They may be meant for a command that is running.
	Text(keys string)
	// Run asks for a command to be run, and for one [Reply].
	Run(command string)
	// Resize reports whether the client can change its terminal's size.
	Resize(cast.Size) bool
	// Memory is the most that the client has had resident, in bytes, or 0.
	Memory() int64
	// Close ends the terminal, whatever is running in it. If ctx is done, the
	// client is not to be waited for.
	Close(ctx context.Context) error
}

// Emulator is a conversation whose terminal answers queries. It is asked for its
// status before each command, and has then taken in all output so far, as it
// would have in the time that a person or a model takes.
type Emulator interface {
	Conversation
	Emulates()
}

// Reply is a client's answer for a command or, if Err is set, its failure.
type Reply struct {
	parser.Command
	// NoCommand says that the client left out the command's text.
	NoCommand bool
	Err       error
}

// Breakdown is a fault of a client that ends its case. Any other error that a
// client gives counts as a crash, except an [*Error]: that is no fault of its own.
type Breakdown struct{ Kind, Detail string }

// The kinds of [Breakdown].
const (
	Crash   = "crash"
	Hang    = "hang"
	Flood   = "flood"
	BadLine = "bad-line"
)

func (b *Breakdown) Error() string { return b.Detail }

func asBreakdown(err error) error {
	if b, ok := errors.AsType[*Breakdown](err); ok {
		return b
	} else if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return &Breakdown{Crash, err.Error()}
}

// Live says who types a job's steps in place of the recorder.
type Live struct {
	Client Client
	// Simulate lists faults that the relay puts between the shell and the
	// client. The recording holds the shell's side of them.
	Simulate simulate.Faults
	// Timeout is the time that the client has to open and to close its terminal.
	// It has a quarter of that to answer once nothing else is going on.
	Timeout time.Duration
}
