package main

import (
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
)

func fuzzCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fuzz [PATH...]",
		Short: "Search for streams that a parser gets wrong",
		Long: `Fuzz builds streams whose truth is known, changes real recordings in ways that
keep their truth, and damages streams to look for crashes and hangs. It shrinks
one finding for each cause, and saves it as a recording that replay fails on.

A PATH is a recording or a folder to change, in place of the built-in corpus.`,
		Example: `  shellac fuzz --parser naive --time 5s
  shellac fuzz --parser 'node parser.js' --time 10m -o findings
  shellac fuzz --parser 'node parser.js' --seed 1 --cases 20000`,
	}
	o := withOptions(cmd)
	var budget harness.Budget
	f := cmd.Flags()
	f.DurationVar(&budget.Time, "time", 30*time.Second, "how long to search")
	f.IntVar(&budget.Cases, "cases", 0, "stop after `N` cases, however long they take")
	f.Uint64Var(&o.Seed, "seed", 0, "the `number` that decides the cases (default: a new one)")
	f.StringVarP(&o.Out, "output", "o", harness.FindingsFolder, "the `folder` for the findings")
	subjectFlags(cmd, o)
	reportFlags(cmd, o)
	f.Lookup("jobs").Usage = "run `N` cases at a time (default: one for each core)"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !f.Changed("seed") {
			o.Seed = uint64(rand.Uint32())
		}
		if f.Changed("cases") && !f.Changed("time") {
			budget.Time = 0
		}
		return harness.Fuzz(cmd.Context(), *o, budget, args)
	}
	return cmd
}
