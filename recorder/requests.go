package recorder

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

// request is a command that the client was asked to run.
type request struct {
	*cast.Truth
	answers int
	// over says that its answer is no longer waited for.
	over bool
}

// mostAnswers is how many a client may give for one command before it babbles.
const mostAnswers = 64

func errFlood() *Breakdown {
	return &Breakdown{Flood, fmt.Sprintf("it sent more than %d answers for one command", mostAnswers)}
}

// run asks for a command, and waits until the client has typed it. One that
// types something else is seen to be done by its answer, or by its silence.
func (c *caller) run(ctx context.Context, command *command) error {
	if !command.Early {
		if err := c.catchUp(ctx); err != nil {
			return err
		}
	}
	r := &request{Truth: command.Truth}
	c.requests = append(c.requests, r)
	c.link.expect()
	c.link.paced.Store(command.Send == scenarios.SendPieces)
	c.link.input.Losing = command.Step == c.lose
	lastLine := command.Text[strings.LastIndexByte(command.Text, '\n')+1:]
	command.watch(c.session.Screen, lastLine)
	c.conversation.Run(command.Text)
	submitted := []byte(squeeze(lastLine) + "\n")
	limit := c.patience()
	if slices.ContainsFunc(c.requests, func(earlier *request) bool { return earlier.over && earlier.answers == 0 }) {
		limit *= 3 // It may still be waiting out a timeout of its own on a rejected line.
	}
	_, err := c.until(ctx, limit, terminal.Busy, func() bool {
		return bytes.Contains(c.link.typed, submitted) || r.answers > 0 && c.entered()
	})
	if err == nil && !c.entered() {
		c.record(cast.Reply{Step: r.Step, Unsent: true})
		if r.Runs() {
			return cmp.Or(c.hung(r, "it typed no command, and gave no answer"), errCutShort)
		}
	}
	return err
}

func (c *caller) entered() bool { return slices.Contains(c.link.typed, '\n') }

func (c *caller) hung(r *request, what string) error {
	if r.answers > 0 {
		return nil
	}
	c.step = r.Step
	return &Breakdown{Hang, fmt.Sprintf("%s for %v: %s", what, c.patience(), cast.Quote(r.Run))}
}

// awaitAnswers waits for the answers to the open commands. None is due for one
// that is left running, or that the shell rejects.
func (c *caller) awaitAnswers(ctx context.Context, abandoned bool) (hang, _ error) {
	least := terminal.Idle
	if abandoned {
		least = terminal.Busy
	}
	for _, r := range c.requests {
		if r.over {
			continue
		}
		if r.Status != "unfinished" {
			if _, err := c.until(ctx, c.patience(), least, func() bool { return r.answers > 0 }); err != nil {
				return nil, err
			}
		}
		r.over = true
		if c.link.withheld != "" {
			c.record(cast.Reply{Step: r.Step, Withheld: string(c.link.withheld)})
			return nil, cmp.Or(c.hung(r, "the command was withheld from the shell, and no answer came"), errCutShort)
		}
		if r.Runs() && r.Status != "unfinished" && hang == nil {
			hang = c.hung(r, "the command is over, and no answer came")
		}
	}
	c.link.input.Losing = false
	return hang, nil
}

func (c *caller) takeReplies() {
	for len(c.replies) > 0 {
		reply := <-c.replies
		r := c.requestFor(reply)
		if r == nil {
			c.stop(&Breakdown{BadLine, "it sent an answer before it was asked to run anything"})
			return
		} else if r.answers == mostAnswers {
			c.stop(errFlood())
			return
		}
		r.answers++
		c.link.lastTraffic = time.Now()
		c.record(cast.Reply{Step: r.Step, Answer: encodeAnswer(reply), NoCommand: reply.NoCommand})
	}
}

// requestFor finds whose answer this is. A late one is known by its text, or by
// its saying that nothing ran.
func (c *caller) requestFor(reply Reply) *request {
	for _, fits := range []func(*request) bool{
		func(r *request) bool { return !r.over && r.Run == reply.Command.Command },
		func(r *request) bool { return r.Run == reply.Command.Command },
		func(r *request) bool { return !r.Runs() && reply.Status == "not-run" },
		func(r *request) bool { return !r.over },
	} {
		if i := slices.IndexFunc(c.requests, func(r *request) bool { return r.answers == 0 && fits(r) }); i >= 0 {
			return c.requests[i]
		}
	}
	if len(c.requests) == 0 {
		return nil
	}
	return c.requests[len(c.requests)-1]
}

// encodeAnswer cuts the middle out of an answer that would not fit on a line of
// the recording, where it is escaped once more.
func encodeAnswer(reply Reply) []byte {
	for a := reply.Command; ; {
		data, _ := json.Marshal(a)
		if len(data) < cast.MaxLineBytes/2-1024 {
			return data
		}
		kept := len(a.Output) / 4
		a.Omitted += int64(len(a.Output) - 2*kept)
		a.Output = a.Output[:kept] + a.Output[len(a.Output)-kept:]
		a.Command, a.Cwd = a.Command[:min(len(a.Command), 1<<19)], a.Cwd[:min(len(a.Cwd), 1<<16)]
		a.Status = a.Status[:min(len(a.Status), 1<<10)]
	}
}

func (c *caller) record(r cast.Reply) {
	data, _ := json.Marshal(r)
	c.note(cast.Answer, string(data))
}
