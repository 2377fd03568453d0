package live

import (
	"context"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder"
)

// Client is the runner as a subject, to be judged like any other client. Of its
// options, those that say which shell is started and how do not apply.
type Client struct{ Options Options }

// Name implements [recorder.Client].
func (Client) Name() string { return "live" }

// Open implements [recorder.Client]. The harness limits the time to start.
func (c Client) Open(ctx context.Context, opening recorder.Opening, reply func(recorder.Reply)) (recorder.Conversation, error) {
	c.Options.Size, c.Options.StartTimeout = opening.Size, time.Hour
	shell, err := Open(ctx, opening.Command, opening.Cell.Shell, opening.Nonce, c.Options)
	if err != nil {
		return nil, err
	}
	return conversation{shell, reply}, nil
}

type conversation struct {
	shell *Shell
	reply func(recorder.Reply)
}

func (c conversation) Text(keys string) { c.shell.Send(keys) }

func (c conversation) Run(command string) {
	c.shell.Go(context.Background(), command, func(a Answer) { c.reply(recorder.Reply{Command: a.Command}) })
}

func (c conversation) Resize(size cast.Size) bool {
	c.shell.Resize(size)
	return true
}

// Memory is not known: the runner shares its process with the harness.
func (conversation) Memory() int64 { return 0 }

func (c conversation) Close(context.Context) error { return c.shell.Close() }
