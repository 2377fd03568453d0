package parser

import (
	"bytes"

	"github.com/shellac-harness/shellac/parser/vt"
)

// maxBacklog bounds what is kept from OnOutput while it may not be output.
const maxBacklog = vt.MaxPayload

// output collects one command's output. The end of a command is often known
// only afterwards, so the text can be held at a point while collecting goes on.
type output struct {
	text *vt.Capture
	raw  *rawOutput // nil unless Options.Raw

	lends   bool // as Options.Lend
	on      bool
	heldLen int64 // the length of the text at the last hold
	surplus int   // how much of the end of that is not output

	deliver func(string) // nil unless Options.OnOutput
	flowing bool         // what settles now is surely output
	backlog []byte       // settled, and not yet delivered
	held    []byte       // what is owed to deliver if the hold stands
}

func (o Options) limit() vt.Limit { return vt.Limit{Bytes: o.MaxBytes, Lines: o.MaxLines} }

func newOutput(term *vt.Terminal, opts Options, deliver func(string)) *output {
	o, limit := &output{deliver: deliver, lends: opts.Lend}, opts.limit()
	if opts.Raw {
		o.raw = &rawOutput{clip: vt.Clip{Limit: limit}}
		limit = vt.Limit{Bytes: 1}
	}
	o.text = term.Capture(limit)
	o.text.Discard()
	switch {
	case deliver == nil:
	case opts.Raw:
		o.raw.onBytes = o.settle
	default:
		o.text.OnSettle = o.settle
	}
	return o
}

// start begins afresh at the cursor, which is at a stream offset.
func (o *output) start(offset int64) {
	o.text.Restart()
	o.on = true
	o.flowing, o.backlog, o.held = false, o.backlog[:0], o.held[:0]
	if o.raw != nil {
		o.raw.start(offset)
	}
}

func (o *output) stop() {
	o.text.Discard()
	o.on = false
	if o.raw != nil {
		o.raw.on = false
	}
}

// hold notes that the output may end here, at a stream offset.
func (o *output) hold(offset int64) {
	if o.raw != nil {
		o.raw.readTo(offset)
		o.raw.clip.Hold()
	}
	o.heldLen, o.surplus = o.text.Hold(), 0
	if o.deliver == nil {
		return
	}
	o.flush()
	if o.flowing = false; o.raw == nil {
		o.held = append(o.held, o.text.Unsettled()...)
	}
}

// dropLastRow takes an unfinished last row such as "(venv) " off the text that
// was just held.
func (o *output) dropLastRow() {
	text := o.text.Unsettled()
	if i := bytes.LastIndexByte(text, '\n'); o.raw == nil && bytes.HasSuffix(text, []byte(") ")) && text[i+1] == '(' && (i >= 0 || int64(len(text)) == o.heldLen) {
		o.surplus = len(text) - i - 1
		o.held = o.held[:max(len(o.held)-o.surplus, 0)]
	}
}

// finish stops, and returns the output as it was at the last hold.
func (o *output) finish(st *store) (text string, omitted int64) {
	if len(o.held) > 0 {
		o.deliver(string(o.held))
	}
	if o.raw != nil {
		o.stop()
		return o.raw.clip.Held()
	}
	o.on = false
	text, omitted = o.text.Lend()
	if text = text[:max(len(text)-o.surplus, 0)]; !o.lends {
		text = st.keep(text)
	}
	return text, omitted
}

func (o *output) settle(text []byte) {
	o.backlog = append(o.backlog, text...)
	if o.flowing || len(o.backlog) > maxBacklog {
		o.flush()
	}
}

func (o *output) flush() {
	if len(o.backlog) > 0 {
		o.deliver(string(o.backlog))
	}
	o.backlog, o.held = o.backlog[:0], o.held[:0]
}

// rawOutput copies the stream itself. It trails the terminal, since the bytes
// of an incomplete sequence may turn out to be the mark that ends the output.
type rawOutput struct {
	clip    vt.Clip
	onBytes func([]byte)
	on      bool
	unread  []byte // the stream from offset on
	offset  int64
}

func (r *rawOutput) start(offset int64) {
	r.on = false
	r.readTo(offset)
	r.clip.Reset()
	r.on = true
}

func (r *rawOutput) readTo(offset int64) {
	if offset <= r.offset {
		return
	}
	p := r.unread[:offset-r.offset]
	r.unread, r.offset = r.unread[len(p):], offset
	if r.on {
		_, _ = r.clip.Write(p)
		if r.onBytes != nil {
			r.onBytes(p)
		}
	}
}

// write passes p through the terminal, a bounded piece at a time.
func (r *rawOutput) write(term *vt.Terminal, p []byte) {
	for len(p) > 0 {
		n := min(len(p), 64<<10)
		r.unread = append(r.unread, p[:n]...)
		_, _ = term.Write(p[:n])
		r.readTo(max(term.Pending(), term.Offset()-2*vt.MaxPayload))
		p = p[n:]
	}
}

// soFar returns the output up to the present.
func (o *output) soFar() (text string, omitted int64) {
	if o.raw != nil {
		return o.raw.clip.Text()
	}
	return o.text.Text()
}
