package cast

import (
	"errors"
	"io"
	"iter"
	"time"
)

// Joined is [Reader.Events] for a caller that does not care where each read of
// the terminal ended, and is quicker over large pieces. Output events in a row
// come as one, with the time of the last; [Reader.TimeAt] has the others. No
// event waits for more of the file.
func (r *Reader) Joined() iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		j := &r.joined
		j.yield = yield
		for {
			code, data, err := r.next()
			if code == Output && len(data) <= maxJoined {
				j.add(r.now, data)
				continue
			}
			switch {
			case !j.flush() || errors.Is(err, io.EOF):
				return
			case err != nil:
				yield(Event{}, r.fail(err))
				return
			case !yield(Event{r.now, code, data}, nil):
				return
			case code == Output:
				j.offset += int64(len(data))
			}
		}
	}
}

// TimeAt returns when the output up to an offset had come. The offset counts
// from the recording's start, lies in the event that [Reader.Joined] has just
// given, and is no less than the one before.
func (r *Reader) TimeAt(offset int64) time.Duration {
	j := &r.joined
	for ; j.asked < len(j.parts); j.asked++ {
		if part := j.parts[j.asked]; part.end >= offset {
			return part.time
		}
	}
	return r.now
}

// maxJoined is the largest event that is worth copying.
const maxJoined = 16 << 10

// A joiner holds output events back until the file has to be read again.
type joiner struct {
	file  io.Reader
	yield func(Event, error) bool // nil once it has refused

	text   []byte
	parts  []part
	asked  int   // the part that TimeAt last found
	offset int64 // of the end of text
}

type part struct {
	end  int64
	time time.Duration
}

func (j *joiner) add(at time.Duration, data []byte) {
	j.text, j.offset = append(j.text, data...), j.offset+int64(len(data))
	j.parts = append(j.parts, part{j.offset, at})
}

// flush yields what is held, and reports whether more is wanted.
func (j *joiner) flush() bool {
	if n := len(j.parts); n > 0 && j.yield != nil && !j.yield(Event{j.parts[n-1].time, Output, j.text}, nil) {
		j.yield = nil
	}
	j.text, j.parts, j.asked = j.text[:0], j.parts[:0], 0
	return j.yield != nil
}

func (j *joiner) Read(p []byte) (int, error) {
	if len(j.parts) > 0 && !j.flush() {
		return 0, io.ErrClosedPipe
	}
	return j.file.Read(p)
}
