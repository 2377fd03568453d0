package parser

import "time"

// A clock tells a parser when the bytes came.
type clock struct {
	time   time.Duration
	lookup func(offset int64) time.Duration
}

// SetTime gives the time of the bytes that follow, from any fixed start.
func (c *clock) SetTime(t time.Duration) { c.time = t }

// SetClock takes the place of SetTime where one write holds bytes of several
// times. at returns when the stream up to an offset had come. It is asked only
// about the present write, and in order.
func (c *clock) SetClock(at func(offset int64) time.Duration) { c.lookup = at }

func (c *clock) timeAt(offset int64) time.Duration {
	if c.lookup != nil {
		return c.lookup(offset)
	}
	return c.time
}

// seconds rounds once, where d.Seconds would make 1.118 into 1.1179999999999999.
func seconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }
