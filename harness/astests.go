package harness

import (
	"context"

	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/replayer"
)

// TestHooks are how package shellactest makes a run into Go tests.
type TestHooks struct {
	// Parser takes the place of the one that the settings name.
	Parser replayer.Parser
	// Run is called for each case in turn, in place of any report. It calls
	// judge, unless it leaves the case out.
	Run func(name string, judge func() report.Result)
	// Update writes a golden.
	Update func(file string, golden []byte) error
}

// asTests returns only what is wrong with the run as a whole.
func (g gate) asTests(ctx context.Context, total int, known *ledger) error {
	judged := 0
	for i := range total {
		g.Test.Run(g.name(i), func() report.Result {
			r := g.do(ctx, i)
			known.settle(&r)
			judged++
			return r
		})
	}
	known.partial = known.partial || judged < total
	return known.close()
}
