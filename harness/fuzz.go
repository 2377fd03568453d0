package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/golden"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/fuzz"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// FindingsFolder is where [Fuzz] saves its findings by default.
const FindingsFolder = ".shellac/fuzz"

// Budget says when [Fuzz] ends: at the first of the two that is not 0.
type Budget struct {
	Time  time.Duration
	Cases int
}

// Fuzz searches for streams that the parser gets wrong, and saves each in o.Out
// as it is found. It changes the recordings in paths or, with none, the built-in corpus.
func Fuzz(ctx context.Context, o Options, budget Budget, paths []string) error {
	f := &fuzzer{Options: o, console: report.NewConsole(o.Stderr), began: time.Now()}
	f.Out = cmp.Or(o.Out, FindingsFolder)
	params, err := f.params(budget, paths)
	if err != nil {
		return err
	}
	g := gate{Options: o, blames: []judge.Blame{judge.Parser}, do: func(_ context.Context, i int) report.Result { return f.results[i] }}
	g.name = func(i int) string { return f.results[i].Scenario }
	// A slip in these must not cost a long search.
	if _, err := openLedger(o, g.blames); err != nil {
		return err
	}
	if err := cmp.Or(atomicfile.CheckFolder(f.Out), o.checkReports()); err != nil {
		return err
	}

	stopProgress := f.showProgress()
	searchErr := fuzz.Search(ctx, params)
	stopProgress()
	if searchErr != nil && len(f.results) == 0 {
		return searchErr
	}
	g.began = f.began
	fmt.Fprintln(f.console, f.progress())
	if len(f.results) == 0 {
		f.results = []report.Result{{Scenario: "fuzz", Cell: fuzz.Cell(), Subject: f.subject, Duration: time.Since(f.began)}}
	}
	// What was found before a signal is still reported.
	return cmp.Or(searchErr, g.run(context.WithoutCancel(ctx), len(f.results)))
}

type fuzzer struct {
	Options
	console *report.Console
	began   time.Time
	subject string
	results []report.Result

	tried, found atomic.Int64
}

func (f *fuzzer) params(budget Budget, paths []string) (fuzz.Params, error) {
	p := fuzz.Params{Seed: f.Seed, Time: budget.Time, Cases: budget.Cases, Found: f.save, Tried: &f.tried}
	if budget.Time < 0 || budget.Cases < 0 || budget == (Budget{}) {
		return p, errors.New("--time or --cases must be above 0")
	}
	index, count, err := parseShard(cmp.Or(f.Shard, "1/1"))
	if err != nil {
		return p, err
	}
	p.Shard, p.Shards = index-1, count
	if f.Jobs <= 0 {
		f.Jobs = runtime.GOMAXPROCS(0)
	}
	if p.Workers, err = f.workers(); err != nil {
		return p, err
	}
	p.Open = func() (replayer.Parser, func(), error) {
		parser, release, err := openParser(f.Options)
		if err == nil {
			f.subject = parser.Name()
		}
		return parser, release, err
	}
	stored, _, err := golden.Find(paths...)
	for _, s := range stored {
		rec, err := s.Open()
		if err != nil {
			return p, err
		}
		p.Corpus = append(p.Corpus, rec)
	}
	return p, err
}

func (f *fuzzer) save(finding fuzz.Finding) error {
	meta := finding.Recording.Meta
	// A real recording's scenario may be any text.
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, meta.Scenario)
	file := filepath.Join(f.Out, strings.ToValidUTF8(name[:min(len(name), 200)], "")+".cast")
	if err := finding.Recording.Save(file); err != nil {
		return err
	}
	r := report.Result{
		Scenario: meta.Scenario, Cell: meta.Cell, Faults: finding.Faults, Simulated: meta.Simulated, Subject: f.subject,
		Recording: file, Source: finding.Recording, Answers: finding.Answers, Again: commandLine([]string{"replay", file}, f.subjectFlags()),
		Reason: fmt.Sprintf("%d bytes: %s", finding.Bytes, finding.Sketch()),
	}
	if finding.Once {
		r.Reason = "the fault did not come again, in a new process, for the same bytes"
		r.Again = commandLine([]string{"fuzz", "--seed", strconv.FormatUint(f.Seed, 10)}, f.subjectFlags())
	}
	f.results = append(f.results, r)
	f.found.Add(1)
	_, err := fmt.Fprintf(f.console, "found %s in %s\n", finding.Faults[0].Kind, report.OneLine(file))
	return err
}

func (f *fuzzer) progress() string {
	elapsed, tried := time.Since(f.began).Seconds(), f.tried.Load()
	return fmt.Sprintf("%d cases in %.0fs (%.0f a second), %d found, --seed %d", tried, elapsed, float64(tried)/elapsed, f.found.Load(), f.Seed)
}

func (f *fuzzer) showProgress() (stop func()) {
	interval, show := 200*time.Millisecond, f.console.Status
	if !f.console.Terminal() {
		interval, show = 10*time.Second, func(text string) { _, _ = io.WriteString(f.console, text+"\n") }
	}
	done := make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() {
		for tick := time.Tick(interval); ; {
			select {
			case <-tick:
				show(f.progress())
			case <-done:
				f.console.Status("")
				return
			}
		}
	})
	return func() { close(done); showing.Wait() }
}
