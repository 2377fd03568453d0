package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/recorder/process"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// gate runs cases side by side, gives each its verdict, and reports them in order.
type gate struct {
	Options
	// blames lists whose faults fail a case. The others' are only listed.
	blames []judge.Blame
	// do judges one case. It leaves the verdict empty unless it is skip or error.
	do func(ctx context.Context, i int) report.Result
	// name is a case's name as a Go test.
	name func(i int) string
	// began is when the work started, if that was before the gate's.
	began time.Time
}

func (g gate) run(ctx context.Context, total int) error {
	known, err := openLedger(g.Options, g.blames)
	if err = cmp.Or(err, g.checkReports()); err != nil {
		return err
	}
	if g.Test.Run != nil {
		return g.asTests(ctx, total, known)
	}
	if g.Jobs, err = g.workers(); err != nil {
		return err
	}
	reporters := g.reporters(total, cmp.Or(g.began, time.Now()))
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	tally := report.Tally{}
	g.inOrder(ctx, total, func(r report.Result) {
		known.settle(&r)
		tally[r.Verdict]++
		for _, reporter := range reporters {
			if err := reporter.Add(r); err != nil {
				cancel(fmt.Errorf("cannot write the report: %w", err))
			}
		}
	})
	for _, reporter := range reporters {
		err = errors.Join(err, reporter.Close())
	}
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return err
	}
	ledgerErr := known.close()
	switch {
	case tally[report.Error] > 0:
		return fmt.Errorf("%d of %d cases could not be judged; the first: %s", tally[report.Error], total, known.firstError)
	case tally[report.Skip] == total:
		return errors.New("nothing was judged: every case was skipped")
	case ledgerErr == nil && tally[report.Fail]+tally[report.Fixed] > 0:
		return ErrFault
	}
	return ledgerErr
}

// workers says how many cases run at a time. They are kept within the limit on
// open files: a case that met it could neither watch its shell nor clear up.
func (o Options) workers() (int, error) {
	const forTheRun, forACase = 10, 14
	limit := process.MaxFiles()
	if limit < forTheRun+forACase {
		return 0, fmt.Errorf("too many open files: the limit is %d, and a run needs %d (raise it with `ulimit -n`)", limit, forTheRun+forACase)
	}
	// One more than the cores, as a shell spends part of its time waiting.
	return min(cmp.Or(max(o.Jobs, 0), runtime.GOMAXPROCS(0)+1), (limit-forTheRun)/forACase), nil
}

// inOrder passes take each case's result in turn, until ctx is done. It returns
// once no case is running.
func (g gate) inOrder(ctx context.Context, total int, take func(report.Result)) {
	results := make([]chan report.Result, total)
	for i := range results {
		results[i] = make(chan report.Result, 1)
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	defer workers.Wait()
	for range min(g.Jobs, total) {
		workers.Go(func() {
			for i := int(next.Add(1) - 1); i < total && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				started := time.Now()
				r := g.do(ctx, i)
				r.Duration = cmp.Or(r.Duration, time.Since(started))
				results[i] <- r
			}
		})
	}
	for _, result := range results {
		select {
		case r := <-result:
			if ctx.Err() == nil {
				take(r)
			}
		case <-ctx.Done():
			return
		}
	}
}

// failed returns r as a case that could not be judged.
func failed(r report.Result, err error) report.Result {
	r.Verdict, r.Reason = report.Error, err.Error()
	return r
}

// commandLine returns a shellac command that can be pasted into a shell.
func commandLine(args ...[]string) string {
	words := slices.Concat(args...)
	for i, word := range words {
		if quoted, err := syntax.Quote(word, syntax.LangBash); err == nil {
			words[i] = quoted
		}
	}
	return "shellac " + strings.Join(words, " ")
}
