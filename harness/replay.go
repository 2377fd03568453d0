package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/golden"
	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/chunk"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Replay judges a parser on the recordings in paths or, with none, on the
// built-in corpus. It lists the scripts' faults without failing on them.
func Replay(ctx context.Context, o Options, paths []string) error {
	o.Client = "" // A recording's own client is judged, and none is started.
	stored, stale, err := golden.Find(paths...)
	if err != nil {
		return err
	}
	if o.Update && stored[0].Builtin {
		return errors.New("the built-in corpus cannot be updated: name a folder of recordings")
	}
	if stored, err = shard(stored, o.Shard); err != nil {
		return err
	}
	chunkings, err := chunk.Select(splitList(o.Chunkings))
	if err != nil {
		return err
	}
	p, release, err := openParser(o)
	if err != nil {
		return err
	}
	defer release()
	for _, file := range stale {
		fmt.Fprintf(o.Stderr, "stale golden: %s has no recording beside it\n", report.OneLine(file))
	}
	return gate{Options: o, blames: []judge.Blame{judge.Parser, judge.Client}, do: func(ctx context.Context, i int) report.Result {
		return o.replay(ctx, stored[i], p, chunkings)
	}, name: func(i int) string { return stem(stored[i].Path) }}.run(ctx, len(stored))
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

// chunkingFlags are the flags that split the reads in the same way again.
func (o Options) chunkingFlags() (flags []string) {
	if len(o.Chunkings) > 0 {
		flags = append(flags, "--chunking", strings.Join(o.Chunkings, ","))
	}
	if o.Seed != 0 {
		flags = append(flags, "--seed", strconv.FormatUint(o.Seed, 10))
	}
	return flags
}

func (o Options) replay(ctx context.Context, s golden.Stored, p replayer.Parser, chunkings []chunk.Chunking) report.Result {
	result := report.Result{
		Scenario: stem(s.Path), Subject: p.Name(),
		Recording: s.Name(), Again: commandLine([]string{"replay", s.Name()}, o.subjectFlags(), o.chunkingFlags()),
	}
	if !s.Builtin {
		result.File = s.Path
	}
	rec, err := s.Open()
	if err != nil {
		return failed(result, err)
	}
	if meta := rec.Meta; meta != nil {
		result.Scenario, result.Cell, result.Simulated = cmp.Or(meta.Scenario, result.Scenario), meta.Cell, meta.Simulated
		if meta.Client != "" && !o.ParserNamed && !o.Update {
			if result.Source, err = rec, judgeClient(rec, &result); err != nil {
				return failed(result, err)
			}
			return result
		}
	}
	j, err := replayer.Replay(ctx, rec, p)
	if err != nil {
		return failed(result, err)
	}
	if j.Stopped != "" {
		result.Source = rec
		return failed(result, stoppedEarly(j))
	}
	if result.Faults = j.Faults; !j.Broke {
		differences, err := replayer.Rechunk(ctx, rec, p, j.Answers, chunkings, o.Seed)
		if err != nil {
			return failed(result, err)
		}
		result.Faults = append(result.Faults, differences...)
		rendered := golden.Render(p.Name(), rec.Header, judge.Commands(j.Answers))
		if err := o.holdToGolden(s, rendered, rec.Meta != nil && (len(rec.Meta.Truth) > 0 || rec.Meta.Exact), &result); err != nil {
			return failed(result, err)
		}
	}
	if len(result.Faults) > 0 {
		result.Source, result.Answers = rec, j.Answers
	}
	return result
}

func stoppedEarly(j replayer.Judgement) error {
	return fmt.Errorf("the recording stops before its last step: %s", j.Stopped)
}

// holdToGolden compares a parser's answers with its golden or, for --update, writes that.
func (o Options) holdToGolden(s golden.Stored, rendered []byte, hasTruth bool, result *report.Result) error {
	file := golden.Path(s.Path)
	stored, err := s.Golden()
	exists := err == nil
	if !exists && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	fault := judge.Fault{Kind: judge.GoldenMissing, Blame: judge.Parser}
	diff := stored.Diff(file, rendered)
	switch owner, other := stored.Other(result.Subject); {
	case other && hasTruth:
		if o.Update {
			result.Reason = fmt.Sprintf("%s is left as it is: it is the golden of %s", file, owner)
		}
		return nil
	case other:
		fault.Detail = fmt.Sprintf("the recording has no truth, and %s is the golden of %s", file, owner)
		result.Faults = append(result.Faults, fault)
		return nil
	case diff == "":
		return nil
	case o.Update && o.Test.Update != nil:
		return o.Test.Update(file, rendered)
	case o.Update:
		return atomicfile.WriteFile(file, rendered)
	case exists:
		fault.Kind, fault.Detail, result.Diff = judge.GoldenDiffers, "the answers differ from "+file, diff
	case hasTruth:
		return nil
	default:
		fault.Detail = "the recording has neither a truth nor a golden"
	}
	if result.Faults = append(result.Faults, fault); !s.Builtin {
		result.Accept = result.Again + " --update"
	}
	return nil
}
