// Package replayer feeds recordings to parsers, offline, and judges the answers.
package replayer

import (
	"context"
	"errors"
	"io"
	"iter"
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

// Sink is a parser of one stream, as those in package parser are.
type Sink interface {
	io.WriteCloser
	Input(keys []byte)
	Resize(cols, rows int)
	SetTime(time.Duration)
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

// Open returns the parser for one stream, which passes each command to report.
func (b Builtin) Open(h cast.Header, report func(parser.Command)) Sink {
	options := parser.Options{Cols: h.Cols, Rows: h.Rows, Nonce: h.Nonce(), OnEnd: report}
	if b == Naive {
		return parser.NewNaive(options)
	}
	return parser.New(options)
}

// Parse implements [Parser].
func (b Builtin) Parse(ctx context.Context, rec *cast.Recording) (answers []judge.Answer, _ error) {
	sink := b.Open(rec.Header, func(c parser.Command) { answers = append(answers, judge.Answer{Command: c}) })
	err := Feed(ctx, rec.Events, sink)
	return answers, err
}

// Feed passes events to a sink, and closes it.
func Feed(ctx context.Context, events iter.Seq2[cast.Event, error], sink Sink) error {
	for e, err := range events {
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		sink.SetTime(e.Time)
		switch e.Code {
		case cast.Output:
			if _, err := sink.Write(e.Data); err != nil {
				return err
			}
		case cast.Input:
			sink.Input(e.Data)
		case cast.Resize:
			size := e.Size()
			sink.Resize(size.Cols, size.Rows)
		}
	}
	return sink.Close()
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
	subject := judge.Subject{Blame: judge.Parser, KnowsNonce: p == Parser(Reference)}
	j.Faults = append(j.Faults, evidence.Judge(j.Answers, subject)...)
	return j, err
}
