package wire

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/launch"
)

// Serve does the jobs of the [Client] at the other end of in and out. When in
// closes, it stops the jobs that are running and returns.
func Serve(in io.Reader, out io.Writer) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()

	var calls sync.Map
	decoder, sender := gob.NewDecoder(in), newSender(out)
	sender.send(frame{Kind: ready})
	for {
		var f frame
		if err := decoder.Decode(&f); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading a job: %w", err)
		}
		if f.Kind == open {
			callCtx, cancel := context.WithCancel(ctx)
			c := &served{id: f.Call, sender: sender, cancel: cancel, closed: ctx.Done(), sent: make(chan struct{}, window)}
			calls.Store(f.Call, c)
			running.Go(func() {
				defer cancel()
				data, _ := json.Marshal(c.do(callCtx, f.Data))
				calls.Delete(f.Call)
				sender.send(frame{Call: f.Call, Kind: done, Data: data})
			})
		} else if c, ok := calls.Load(f.Call); ok {
			c.(*served).hear(f.Kind)
		}
	}
}

// served is one call on the server's side, and the writer of its recording.
type served struct {
	id     uint64
	sender *sender
	cancel context.CancelFunc
	closed <-chan struct{}
	// sent holds a token for each piece that the client has yet to take.
	sent chan struct{}
}

func (c *served) hear(k kind) {
	if k == cancel {
		c.cancel()
	} else {
		<-c.sent
	}
}

func (c *served) do(ctx context.Context, data []byte) (r result) {
	var q request
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&q); err != nil {
		return result{Other: fmt.Sprintf("the recorder in the container is from another version of Shellac (%v)", err)}
	}
	var err error
	switch {
	case q.Record != nil:
		r.Report, err = recorder.Record(ctx, *q.Record, c)
	case q.Check != nil:
		_, _, err = launch.Installed(*q.Check)
	case q.Find != nil:
		if found, err := launch.Find(q.Find.Definition, q.Find.Need); err == nil {
			r.Found = &found
		}
	}
	if missing, ok := errors.AsType[*launch.MissingError](err); ok {
		r.Error = &recorder.Error{Cause: recorder.Missing, Name: missing.Name, Text: missing.Why}
	} else if err != nil && !errors.As(err, &r.Error) {
		r.Other = err.Error()
	}
	return r
}

// Write goes on after a cancellation, so that the client gets the recording so far.
func (c *served) Write(p []byte) (n int, err error) {
	for part := range slices.Chunk(p, pieceSize) {
		select {
		case c.sent <- struct{}{}:
		case <-c.closed:
			return n, io.ErrClosedPipe
		}
		c.sender.send(frame{Call: c.id, Kind: piece, Data: part})
		n += len(part)
	}
	return n, nil
}
