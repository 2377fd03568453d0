package wire

import (
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/scenarios"
)

// ErrLost means that the server's stream ended before it had answered.
var ErrLost = errors.New("the recorder's stream ended")

// grace is how long a cancelled call waits for the rest of its recording.
const grace = 2 * time.Second

// Client sends jobs to [Serve]. It is safe for concurrent use.
type Client struct {
	sender *sender
	last   atomic.Uint64
	calls  sync.Map // the channel of each open call's frames
	lost   chan struct{}
}

// Dial waits for the server that reads out and writes in. The caller ends the
// client, and the server, by closing the streams.
func Dial(ctx context.Context, in io.Reader, out io.Writer) (*Client, error) {
	c := &Client{sender: newSender(out), lost: make(chan struct{})}
	started := make(chan struct{})
	go c.read(gob.NewDecoder(in), started)
	select {
	case <-started:
		return c, nil
	case <-c.lost:
		return nil, ErrLost
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (c *Client) read(decoder *gob.Decoder, started chan<- struct{}) {
	defer close(c.lost)
	var first frame
	if decoder.Decode(&first) != nil || first.Kind != ready {
		return
	}
	close(started)
	for {
		var f frame
		if decoder.Decode(&f) != nil {
			return
		}
		if frames, ok := c.calls.Load(f.Call); ok {
			frames.(chan frame) <- f
		}
	}
}

// Record is [recorder.Record] on the server.
func (c *Client) Record(ctx context.Context, job recorder.Job, out io.Writer) (recorder.Report, error) {
	r, err := c.call(ctx, request{Record: &job}, out)
	return r.Report, err
}

// Check says what a cell lacks on the server, as a [*recorder.Error].
func (c *Client) Check(ctx context.Context, cell scenarios.Cell) error {
	_, err := c.call(ctx, request{Check: &cell}, io.Discard)
	return err
}

// Find looks for one of a definition's needs on the server. It returns nil if
// the need is not there.
func (c *Client) Find(ctx context.Context, d scenarios.Definition, need string) (*scenarios.Found, error) {
	r, err := c.call(ctx, request{Find: &lookup{Definition: d, Need: need}}, io.Discard)
	return r.Found, err
}

func (c *Client) call(ctx context.Context, q request, out io.Writer) (r result, err error) {
	data, err := json.Marshal(q)
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return r, err
	}
	// The channel has room for all that the server may send, so read never waits on it.
	id, frames := c.last.Add(1), make(chan frame, window+1)
	c.calls.Store(id, frames)
	defer c.calls.Delete(id)
	// An engine that hangs blocks a send, which must not keep a cancelled call waiting.
	post := func(k kind, data []byte) { c.sender.send(frame{Call: id, Kind: k, Data: data}) }
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go func() {
		post(open, data)
		<-ctx.Done()
		post(cancel, nil)
	}()

	cancelled, overdue := ctx.Done(), (<-chan time.Time)(nil)
	for {
		select {
		case f := <-frames:
			if f.Kind == done {
				err = json.Unmarshal(f.Data, &r)
				return r, cmp.Or(context.Cause(ctx), err, r.err())
			}
			if _, err := out.Write(f.Data); err != nil {
				out = io.Discard
				fail(err)
			}
			go post(taken, nil)
		case <-cancelled:
			cancelled, overdue = nil, time.After(grace)
		case <-overdue:
			return r, context.Cause(ctx)
		case <-c.lost:
			if len(frames) == 0 {
				return r, cmp.Or(context.Cause(ctx), ErrLost)
			}
		}
	}
}
