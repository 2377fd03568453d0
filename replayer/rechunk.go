package replayer

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer/chunk"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Rechunk feeds a recording to a parser in each chunking, and returns a fault
// for each in which its answers differ from those that it gave as recorded.
func Rechunk(ctx context.Context, rec *cast.Recording, p Parser, recorded []judge.Answer, chunkings []chunk.Chunking, seed uint64) (faults []judge.Fault, _ error) {
	for _, c := range chunkings {
		answers, err := p.Parse(ctx, c.Apply(rec, seed))
		fault := judge.Fault{Kind: judge.ChunkingDiffers, Blame: judge.Parser}
		if broke, ok := errors.AsType[judge.Fault](err); ok {
			fault.Detail = fmt.Sprintf("%s: %s", broke.Kind, broke.Detail)
		} else if err != nil {
			return nil, err
		} else {
			fault.Offset, fault.Detail = difference(answers, recorded)
		}
		if fault.Detail != "" {
			fault.Detail = fmt.Sprintf("with --chunking %s, %s", c, fault.Detail)
			faults = append(faults, fault)
		}
	}
	return faults, nil
}

// difference describes the first way in which answers differ, or returns "".
func difference(answers, recorded []judge.Answer) (offset int64, _ string) {
	for i := range min(len(answers), len(recorded)) {
		got, want := fields(answers[i]), fields(recorded[i])
		for f, name := range []string{"command", "output", "exit", "status", "cwd"} {
			if got[f] != want[f] {
				return recorded[i].Start, fmt.Sprintf("answer %d's %s is %s; as recorded it is %s", i+1, name, cast.Quote(got[f]), cast.Quote(want[f]))
			}
		}
	}
	if len(answers) != len(recorded) {
		return 0, fmt.Sprintf("there are %d answers; as recorded there are %d", len(answers), len(recorded))
	}
	return 0, ""
}

func fields(a judge.Answer) []string {
	exit := "null"
	if a.Exit != nil {
		exit = strconv.Itoa(*a.Exit)
	}
	return []string{a.Command.Command, a.Output, exit, string(a.Status), a.Cwd}
}
