package replayer

import (
	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// LiveClient is the name of Shellac's own client.
const LiveClient = "live"

// ReplayClient judges a recording's marks, and then the answers that its client
// gave when it was made.
func ReplayClient(rec *cast.Recording) (Judgement, error) {
	evidence, err := judge.Examine(rec)
	if err != nil {
		return Judgement{}, err
	}
	answers, faults := evidence.JudgeClient(rec.Meta.Client == LiveClient)
	return Judgement{Answers: answers, Faults: append(evidence.Faults, faults...), Stopped: evidence.Stopped, PeakMemory: evidence.PeakMemory}, nil
}
