package main

import (
	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/replayer/chunk"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay [PATH...]",
		Short: "Judge a parser on recordings, offline",
		Long: `Replay feeds each recording to a parser, and judges its answers against the
recording's truth and its golden. It needs no shell and no container.

A PATH is a recording or a folder. With none, it replays the built-in corpus;
corpus:NAME stands for the built-in recordings whose names start with NAME.`,
		Example: `  shellac replay
  shellac replay corpus:ctrl-c-capture-loss --parser naive
  shellac replay --parser 'node parser.js' --chunking all
  shellac replay recordings --update`,
	}
	o := withOptions(cmd)
	cmd.Flags().BoolVar(&o.Update, "update", false, "write each recording's golden")
	cmd.Flags().StringSliceVar((*[]string)(&o.Chunkings), "chunking", o.Chunkings, "also feed each recording in other reads: a comma `list` of whole, random, marks and bytes, or all")
	cmd.Flags().Uint64Var(&o.Seed, "seed", 0, "the `number` that picks the random splits")
	_ = cmd.RegisterFlagCompletionFunc("chunking", cobra.FixedCompletions(chunk.Names(), cobra.ShellCompDirectiveNoFileComp))
	subjectFlags(cmd, o)
	reportFlags(cmd, o)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return harness.Replay(cmd.Context(), *o, args) }
	return cmd
}
