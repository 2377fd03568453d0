package protocol

import "time"

// DefaultTimeout is how long a parser may stall on a recording.
const DefaultTimeout = 5 * time.Second

const (
	// hopelessHangs is how many recordings a parser that has never answered is tried on.
	hopelessHangs = 12
	// leastTimeout is what is left of the timeout after many hangs in a row.
	leastTimeout = time.Second
)

// patience says how long to wait for a parser, so that a slow start is no hang
// and one that hangs on everything does not take hours.
type patience struct {
	timeout time.Duration
	// startUp is the longest that a new process has taken to answer, and
	// slowest the same for any process. Both are 0 until there is an answer.
	startUp, slowest time.Duration
	// hangs counts those since the last answer.
	hangs int
}

func (p *patience) answered(took time.Duration, fresh bool) {
	if p.hangs, p.slowest = 0, max(p.slowest, took, 1); fresh {
		p.startUp = max(p.startUp, took)
	}
}

func (p *patience) spent() bool { return p.slowest == 0 && p.hangs >= hopelessHangs }

func (p *patience) next(fresh bool) time.Duration {
	full := p.timeout
	if p.slowest == 0 {
		full *= 3 // It may have to be compiled first.
	} else if fresh {
		full += p.startUp.Round(time.Second)
	}
	return min(full, max(full>>p.hangs, leastTimeout, (4*p.slowest).Round(time.Second)))
}
