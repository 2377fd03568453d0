package main

import (
	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
)

func recordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record [SCENARIO...] -o DIR",
		Short: "Record scenarios and save the recordings",
		Long: `Record types each scenario into each shell, integration and theme, checks each
step's truth, and saves DIR/SCENARIO.SHELL.INTEGRATION.THEME.cast, replacing a
recording of that name. A script's faults are listed, and do not fail it.`,
		Example:           `  shellac record output interrupt --shell bash -o recordings`,
		ValidArgsFunction: completeNames("scenarios"),
	}
	o := withOptions(cmd)
	cmd.Flags().StringVarP(&o.Out, "output", "o", "", "the `folder` for the recordings")
	_ = cmd.MarkFlagRequired("output")
	matrixFlags(cmd, o)
	clientFlags(cmd, o)
	reportFlags(cmd, o)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			o.Scenarios = args
		}
		return harness.Record(cmd.Context(), *o)
	}
	return cmd
}
