package redact

import (
	"bytes"
	"iter"
	"slices"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser/vt"
)

const (
	// stride is how much of a recording is taken in between two scans.
	stride = 1 << 20
	// margin is how much a scan sees on each side of the events that it lets out.
	margin = 64 << 10
	// eventWeight makes empty events fill a window too.
	eventWeight = 16
)

// A tape is one direction's bytes within a window.
type tape struct {
	raw, masked []byte
	// earlier links a byte to the one that drew the same character in the same
	// cell before it. Offsets are stored plus one, so that 0 is none.
	earlier []int32
	// lost marks the bytes that were later erased or drawn over.
	lost []bool
}

func (t *tape) reset() {
	n := len(t.raw)
	t.masked = append(t.masked[:0], t.raw...)
	t.earlier = append(t.earlier[:0], make([]int32, n)...)
	t.lost = append(t.lost[:0], make([]bool, n)...)
}

// span returns the view of a range of the tape.
func (t *tape) span(start, end int) view {
	return view{text: t.raw[start:end], put: func(i int, b byte, _ Kind) { t.masked[start+i] = b }}
}

// held is an event in a window.
type held struct {
	cast.Event
	// out and in are the lengths of the two tapes before the event, and n its own.
	out, in, n int
}

// A window holds a stretch of a recording. Secrets cross events, so an event
// leaves only once a scan has seen a margin beyond it.
type window struct {
	*finder
	out, in tape
	size    cast.Size // at the start of out
	events  []held
	sent    int // the events before this are only context
	fresh   int // the weight added since the last scan
}

func (f *finder) events(rec *cast.Recording) iter.Seq2[cast.Event, error] {
	return func(yield func(cast.Event, error) bool) {
		w := window{finder: f, size: rec.Size}
		for e, err := range rec.Events {
			if err != nil {
				yield(cast.Event{}, err)
				return
			}
			for rest, more := e.Data, true; more; more = len(rest) > 0 {
				n := len(rest)
				if e.Code == cast.Output || e.Code == cast.Input {
					n = min(n, stride)
				}
				e.Data, rest = rest[:n], rest[n:]
				if w.add(e); w.fresh >= stride && !w.release(false, yield) {
					return
				}
			}
		}
		w.release(true, yield)
	}
}

func (w *window) add(e cast.Event) {
	h := held{Event: cast.Event{Time: e.Time, Code: e.Code}, out: len(w.out.raw), in: len(w.in.raw), n: len(e.Data)}
	switch e.Code {
	case cast.Output:
		w.out.raw = append(w.out.raw, e.Data...)
	case cast.Input:
		w.in.raw = append(w.in.raw, e.Data...)
	default:
		h.Data = w.note(e)
	}
	w.events = append(w.events, h)
	w.fresh += h.n + eventWeight
}

// before returns the index of the event that lies a margin before event i.
func (w *window) before(i int) int {
	for weight := 0; i > 0 && weight < margin; {
		i--
		weight += w.events[i].n + eventWeight
	}
	return i
}

// release scans the window and yields the events that are now certain.
func (w *window) release(last bool, yield func(cast.Event, error) bool) bool {
	w.fresh = 0
	w.out.reset()
	w.in.reset()
	w.scanOutput(last)
	w.scanInput(last)
	end := len(w.events)
	if !last {
		end = max(w.before(end), w.sent)
	}
	for _, h := range w.events[w.sent:end] {
		switch h.Code {
		case cast.Output:
			h.Data = w.out.masked[h.out : h.out+h.n]
		case cast.Input:
			h.Data = w.in.masked[h.in : h.in+h.n]
		}
		if !yield(h.Event, nil) {
			return false
		}
	}
	if w.sent = end; !last {
		w.drop(w.before(end))
	}
	return true
}

// drop forgets the events before keep, but not the start of a mark that is open there.
func (w *window) drop(keep int) {
	out := w.events[keep].out
	from := max(0, out-vt.MaxPayload)
	if i := from + bytes.LastIndexAny(w.out.raw[from:out], "\x1b\a"); i >= from && bytes.HasPrefix(w.out.raw[i:], []byte("\x1b]")) {
		out = i
	}
	// Keys are few, and a line of them may outlast much output.
	in := max(0, w.events[keep].in-margin)
	for _, h := range w.events[:keep] {
		if h.Code == cast.Resize {
			w.size = h.Size()
		}
	}
	w.events, w.sent = slices.Delete(w.events, 0, keep), w.sent-keep
	for i := range w.events {
		w.events[i].out -= out
		w.events[i].in -= in
	}
	w.out.raw, w.in.raw = slices.Delete(w.out.raw, 0, out), slices.Delete(w.in.raw, 0, in)
}

func (w *window) scanOutput(last bool) {
	g := newGrid(w.finder, &w.out, w.size)
	var tokens vt.Tokenizer
	fed := 0
	for _, h := range w.events {
		if h.Code == cast.Resize {
			tokens.Feed(w.out.raw[fed:h.out], g.token)
			fed = h.out
			g.resize(h.Size())
		}
	}
	tokens.Feed(w.out.raw[fed:], g.token)
	g.cut = !last
	tokens.Flush(g.token)
	g.finish()
}
