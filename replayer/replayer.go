// Package replayer feeds recordings to parsers, offline, and judges the answers.
//
// A parser is one of Shellac's own ([Builtin]), Go code of yours ([Go]), or any
// program that speaks the parser protocol (package protocol).
package replayer

import (
	"context"
	"errors"
	"io"
	"iter"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Parser is a subject that turns a recording's bytes into answers.
type Parser interface {
	// Name is what goldens and known failures call it.
	Name() string
	// Parse is called from several goroutines at once. If the parser itself is
	// at fault, as when it crashes, the error is a [judge.Fault].
	Parse(ctx context.Context, rec *cast.Recording) ([]judge.Answer, error)
}

// KnowsNonce reports whether a parser claims, by a method of that name, to tell
// the shell's marks from those that a command printed.
func KnowsNonce(p Parser) bool {
	claimant, ok := p.(interface{ KnowsNonce() bool })
	return ok && claimant.KnowsNonce()
}

// Builtin is the name of one of Shellac's own parsers.
type Builtin string

// Shellac's own parsers.
const (
	Reference Builtin = "reference"
	Naive     Builtin = "naive"
)

// Name implements [Parser].
func (b Builtin) Name() string { return string(b) }

// KnowsNonce is true of the reference parser.
func (b Builtin) KnowsNonce() bool { return b == Reference }

// Open returns the parser for one stream, which passes each command to report.
// The output is lent: see [parser.Options].
func (b Builtin) Open(h cast.Header, report func(parser.Command)) io.WriteCloser {
	o := options(h, report)
	if o.Lend = true; b == Naive {
		return parser.NewNaive(o)
	}
	return parser.New(o)
}

func options(h cast.Header, report func(parser.Command)) parser.Options {
	return parser.Options{Cols: h.Cols, Rows: h.Rows, Nonce: h.Nonce(), OnEnd: report}
}

// Parse implements [Parser].
func (b Builtin) Parse(ctx context.Context, rec *cast.Recording) (answers []judge.Answer, err error) {
	defer panicToFault(&err)
	sink := b.Open(rec.Header, func(c parser.Command) {
		c.Output = strings.Clone(c.Output)
		answers = append(answers, judge.Answer{Command: c})
	})
	err = Feed(ctx, rec.Events, sink)
	return answers, err
}

// Feed writes a terminal's output to a sink, and closes it. The sink gets the
// other events if it has these methods, as [parser.Parser] does:
//
//	Input(keys []byte)
//	Resize(cols, rows int)
//	SetTime(time.Duration)
//	Exited()
func Feed(ctx context.Context, events iter.Seq2[cast.Event, error], sink io.WriteCloser) error {
	clock, _ := sink.(interface{ SetTime(time.Duration) })
	for e, err := range events {
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if clock != nil {
			clock.SetTime(e.Time)
		}
		if err := Deliver(e, sink); err != nil {
			return err
		}
	}
	return sink.Close()
}

// Deliver passes one event to a sink, as [Feed] does.
func Deliver(e cast.Event, sink io.Writer) (err error) {
	switch e.Code {
	case cast.Output:
		_, err = sink.Write(e.Data)
	case cast.Input:
		if s, ok := sink.(interface{ Input([]byte) }); ok {
			s.Input(e.Data)
		}
	case cast.Resize:
		if s, ok := sink.(interface{ Resize(cols, rows int) }); ok {
			size := e.Size()
			s.Resize(size.Cols, size.Rows)
		}
	case cast.Exit:
		if s, ok := sink.(interface{ Exited() }); ok {
			s.Exited()
		}
	}
	return err
}

// InTurn calls parse for each recording that rec is to come after (see
// [cast.Meta]), and then for rec, whose answers it returns.
func InTurn(rec *cast.Recording, parse func(*cast.Recording) ([]judge.Answer, error)) ([]judge.Answer, error) {
	if rec.Meta == nil {
		return parse(rec)
	}
	for _, text := range rec.Meta.After {
		r, err := cast.NewReader(`the header's "after"`, strings.NewReader(text))
		if err == nil {
			_, err = parse(&cast.Recording{Header: r.Header, Events: r.Events()})
		}
		if err != nil {
			return nil, err
		}
	}
	return parse(rec)
}

// Judgement is what came of replaying one recording.
type Judgement struct {
	Answers []judge.Answer
	// Faults lists the script's faults, and then the subject's.
	Faults []judge.Fault
	// Stopped says why the recording ends before its last step, if it does.
	Stopped string
	// Broke says that the subject gave no answers to judge, as when it crashed.
	Broke bool
	// PeakMemory is a client's, in bytes, or 0.
	PeakMemory int64
}

// Replay judges a recording's marks, and then a parser's answers for it.
func Replay(ctx context.Context, rec *cast.Recording, p Parser) (Judgement, error) {
	evidence, err := judge.Examine(rec)
	if err != nil {
		return Judgement{}, err
	}
	j := Judgement{Faults: evidence.Faults, Stopped: evidence.Stopped}
	j.Answers, err = p.Parse(ctx, rec)
	if fault, ok := errors.AsType[judge.Fault](err); ok {
		j.Faults, j.Broke = append(j.Faults, fault), true
		return j, nil
	}
	j.Faults = append(j.Faults, evidence.Judge(j.Answers, judge.Subject{Blame: judge.Parser, KnowsNonce: KnowsNonce(p)})...)
	return j, err
}
