package vt

import (
	"bytes"
	"math"
	"unicode/utf8"
	"unsafe"
)

// DefaultBytes is the text that a [Limit] keeps unless told otherwise.
const DefaultBytes = 8 << 20

// A Limit bounds a text. Past it, the head and the tail are kept, half each.
type Limit struct {
	Bytes int // 0 means [DefaultBytes]; below 0, no limit
	Lines int // 0 means no limit
}

func (l Limit) bytes() int {
	switch {
	case l.Bytes == 0:
		return DefaultBytes
	case l.Bytes < 0:
		return math.MaxInt / 4
	}
	return min(l.Bytes, math.MaxInt/4)
}

// A Clip collects text within a limit. Its zero value has the default limit.
type Clip struct {
	Limit Limit

	buf     []byte
	dropped int64 // from the middle of buf
	held    held
}

// held is the text at an earlier moment. It is copied out of the clip only when
// it is asked for or about to be lost, so that holding costs next to nothing.
type held struct {
	state   holding
	n       int
	rest    []byte
	text    string
	omitted int64
}

type holding uint8

const (
	notHeld holding = iota
	inPlace         // the text is buf[:n]
	inParts         // … and then rest
	copied          // it is in text and omitted
)

// slack is how far past a cut a line break is sought, so that two half lines
// are not joined into one that was never printed.
const slack = 4096

// Write adds text. It never fails.
func (c *Clip) Write(p []byte) (int, error) {
	const step = 64 << 10
	for rest := p; len(rest) > 0; rest = rest[min(step, len(rest)):] {
		c.reserve(step)
		c.buf = append(c.buf, rest[:min(step, len(rest))]...)
	}
	return len(p), nil
}

// Reset empties the clip and keeps its memory.
func (c *Clip) Reset() {
	c.buf, c.dropped, c.held.state = c.buf[:0], 0, notHeld
	if c.held.text != "" {
		c.held.text = ""
	}
}

// Hold remembers the present text for [Clip.Held].
func (c *Clip) Hold() { c.held.state, c.held.n = inPlace, len(c.buf) }

// truncate takes off the bytes from n on, except from what is held.
func (c *Clip) truncate(n int) {
	if h := &c.held; h.state == inPlace && h.n > n {
		h.state, h.n, h.rest = inParts, n, append(h.rest[:0], c.buf[n:h.n]...)
	}
	c.buf = c.buf[:n]
}

// Lend is [Clip.Held] without the copy. It empties the clip, and the text is
// valid only until that is written to again.
func (c *Clip) Lend() (text string, omitted int64) {
	switch h := &c.held; h.state {
	case notHeld:
	case copied:
		text, omitted = h.text, h.omitted
	default:
		if c.buf = c.buf[:h.n]; h.state == inParts {
			c.buf = append(c.buf, h.rest...)
		}
		if omitted = c.dropped; c.Limit.Lines > 0 || len(c.buf) > c.Limit.bytes() {
			head, tail := c.cut()
			c.buf, omitted = append(c.buf[:head], c.buf[tail:]...), omitted+int64(tail-head)
		}
		text = unsafe.String(unsafe.SliceData(c.buf), len(c.buf))
	}
	c.Reset()
	return text, omitted
}

// Held returns what Text would have returned at the last Hold.
func (c *Clip) Held() (text string, omitted int64) {
	h := &c.held
	switch h.state {
	case notHeld:
		return "", 0
	case inPlace:
		h.rest = h.rest[:0]
		fallthrough
	case inParts:
		then := Clip{Limit: c.Limit, dropped: c.dropped}
		size := len(h.rest)
		h.rest = append(h.rest, c.buf[h.n:min(h.n+size, len(c.buf))]...)
		rest, later := h.rest[:size], h.rest[size:]
		then.buf = append(c.buf[:h.n], rest...)
		h.text, h.omitted = then.Text()
		copy(c.buf[h.n:], later)
		h.state = copied
	}
	return h.text, h.omitted
}

// Text returns what was kept and the number of bytes that were not.
func (c *Clip) Text() (text string, omitted int64) {
	head, tail := c.cut()
	if head == tail {
		return string(c.buf), c.dropped
	}
	return string(c.buf[:head]) + string(c.buf[tail:]), c.dropped + int64(tail-head)
}

// reserve makes room for about n more bytes, by dropping from the middle what
// can be in neither the head nor the tail, or else by growing.
func (c *Clip) reserve(n int) {
	if cap(c.buf)-len(c.buf) >= n || len(c.buf) < slack {
		return
	}
	half := c.Limit.bytes()/2 + utf8.UTFMax
	most := 3*half + 4*n
	if len(c.buf) >= 2*half+half/2+n {
		c.Held()
		c.dropped += int64(len(c.buf) - 2*half)
		c.buf = append(c.buf[:half], c.buf[len(c.buf)-half:]...)
		return
	}
	c.buf = append(make([]byte, 0, max(min(16*cap(c.buf), most), len(c.buf)+n)), c.buf...)
}

// cut returns where the head ends and the tail starts.
func (c *Clip) cut() (head, tail int) {
	buf, size, lines := c.buf, c.Limit.bytes(), c.Limit.Lines
	if len(buf) <= size && (lines <= 0 || bytes.Count(bytes.TrimSuffix(buf, []byte("\n")), []byte("\n")) < lines) {
		return len(buf), len(buf)
	}
	head, tail = len(buf), 0
	if len(buf) > size {
		head, tail = cutBytes(buf, size)
	}
	if lines <= 0 {
		return head, tail
	}
	end := 0
	for n := (lines + 1) / 2; n > 0 && end < head; n-- {
		end += lineLen(buf[end:head])
	}
	start := len(buf)
	for n := lines / 2; n > 0 && start > tail; n-- {
		start = tail + bytes.LastIndexByte(buf[tail:start-1], '\n') + 1
	}
	return end, start
}

func lineLen(p []byte) int {
	if i := bytes.IndexByte(p, '\n'); i >= 0 {
		return i + 1
	}
	return len(p)
}

func cutBytes(buf []byte, size int) (head, tail int) {
	head, tail = runeFloor(buf, (size+1)/2), len(buf)-size/2
	for n := 1; n < utf8.UTFMax && tail < len(buf) && !utf8.RuneStart(buf[tail]); n++ {
		tail++
	}
	near := min(size/4, slack, head, len(buf)-tail)
	if i := bytes.LastIndexByte(buf[head-near:head], '\n'); i >= 0 {
		head += i + 1 - near
	}
	if i := bytes.IndexByte(buf[tail-1:tail-1+near], '\n'); i >= 0 {
		tail += i
	}
	return head, tail
}

// runeFloor returns the start of the character that holds byte i of p.
func runeFloor(p []byte, i int) int {
	for n := 1; n < utf8.UTFMax && i > 0 && i < len(p) && !utf8.RuneStart(p[i]); n++ {
		i--
	}
	return i
}
