package main

import (
	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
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
  shellac replay recordings --update`,
	}
	o := withOptions(cmd)
	cmd.Flags().BoolVar(&o.Update, "update", false, "write each recording's golden")
	subjectFlags(cmd, o)
	reportFlags(cmd, o)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return harness.Replay(cmd.Context(), *o, args) }
	return cmd
}
