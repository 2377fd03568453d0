// Package play stands in for a shell. It waits for each recorded input, and
// writes the recorded output in its chunks and timing. Nothing in the recording is run.
package play

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/scenarios/simulate"
)

// Options say how a recording is played.
type Options struct {
	In  io.Reader
	Out io.Writer
	// Speed divides each pause. At 0 there are none.
	Speed float64
	// Nonce, if set, takes the place of the recorded one.
	Nonce    string
	Simulate simulate.Faults
	// Hold waits, at the end, for the input to end too, as a shell at its prompt does.
	Hold bool
}

// Departure says where the input departs from the recording.
type Departure struct {
	// Step is 0 in a recording with no steps. Offset counts the output so far.
	Step   int
	Offset int64
	// Matched is the end of what was typed as recorded. Got and Want follow it.
	Matched, Got, Want string
}

func (d *Departure) Error() string {
	where, got, want := fmt.Sprint("byte ", d.Offset), "the input ended", "has no more input"
	if d.Step > 0 {
		where = fmt.Sprintf("step %d, %s", d.Step, where)
	}
	if d.Got != "" {
		got = "got " + cast.Quote(d.Got)
	}
	if d.Want != "" {
		want = "has " + cast.Quote(d.Want)
	}
	if d.Matched != "" {
		got = fmt.Sprintf("after %s, %s", cast.Quote(d.Matched), got)
	}
	return fmt.Sprintf("the input departs from the recording at %s: %s, and the recording %s", where, got, want)
}

type player struct {
	Options
	keys *keyboard
	out  *swapper
	// typed has the simulated faults say which commands never ran.
	typed *simulate.Input
	// muted is the fault for which the present command's output is left out.
	muted  simulate.Fault
	step   int
	offset int64
}

// Play plays a recording to its end. Its error is a [*Departure] if other keys come.
func Play(ctx context.Context, rec *cast.Recording, o Options) error {
	recorded, err := nonceOf(rec)
	if err != nil {
		return err
	}
	faulty := o.Simulate.Output(o.Out)
	p := &player{Options: o, keys: &keyboard{in: o.In}, out: &swapper{out: faulty, old: []byte(recorded), new: []byte(cmp.Or(o.Nonce, recorded))}, typed: o.Simulate.Input()}
	p.typed.Losing = o.Simulate.Has(simulate.LostText)
	flush := func() error { return cmp.Or(p.out.flush(), faulty.Flush()) }
	// Each pause counts from the last input, so that slow writes do not add up.
	since, sinceTime := time.Now().Add(o.Simulate.StartDelay()), time.Duration(0)
	for e, err := range rec.Events {
		switch {
		case err != nil:
		case e.Code == cast.Step:
			p.step = e.Number()
		case e.Code == cast.Output:
			if err = p.await(ctx, since, e.Time-sinceTime); err == nil {
				err = p.write(e.Data)
			}
		case e.Code == cast.Input:
			if want := p.keys.recorded.keys(e.Data); len(want) > 0 {
				err = cmp.Or(flush(), p.await(ctx, since, 0), p.expect(want))
				since, sinceTime = time.Now(), e.Time
			}
		case e.Code == cast.Exit:
			p.Hold = false
		}
		if err != nil {
			return err
		}
	}
	if err := flush(); err != nil || !p.Hold {
		return err
	}
	if got := p.keys.next(); len(got) > 0 && string(got) != "\x04" {
		return &Departure{Step: p.step, Offset: p.offset, Got: string(got)}
	}
	return nil
}

func (p *player) await(ctx context.Context, since time.Time, recorded time.Duration) error {
	if p.Speed > 0 {
		since = since.Add(time.Duration(float64(recorded) / p.Speed))
	}
	if pause := time.Until(since); pause > 0 {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}

func (p *player) expect(want []byte) error {
	if d := p.keys.expect(want); d != nil {
		d.Step, d.Offset = p.step, p.offset
		return d
	}
	losing := p.typed.Losing
	if _, p.muted = p.typed.Filter(want); losing {
		p.typed.Losing, p.muted = p.muted == "", simulate.LostText
	}
	return nil
}

func (p *player) write(data []byte) error {
	p.offset += int64(len(data))
	if p.muted == simulate.DroppedDuplicate {
		// The shell goes straight to its next prompt.
		if at := max(bytes.Index(data, []byte("\x1b]633;A")), bytes.Index(data, []byte("\x1b]133;A"))); at >= 0 {
			data, p.muted = append([]byte("\r\n"), data[at:]...), ""
		}
	}
	if p.muted != "" {
		return nil
	}
	return p.out.write(data)
}
