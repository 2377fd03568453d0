package main

import (
	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [SCENARIO...]",
		Short: "Record a matrix of shells and themes, and judge it",
		Long: `Run types each scenario into each shell, integration and theme, and judges the
marks and the parser's answers against the truth. It keeps the recordings of
failures.

A SCENARIO is a built-in's name, a YAML file or a folder. With none, it runs
those in shellac.yaml, or else all the built-in ones.`,
		Example: `  shellac run --shell bash
  shellac run --shell bash,zsh,fish,pwsh --theme plain,starship --on docker
  shellac run exit-0-never-ran --shell pwsh --integration vscode`,
		ValidArgsFunction: completeNames("scenarios"),
	}
	o := withOptions(cmd)
	matrixFlags(cmd, o)
	clientFlags(cmd, o)
	subjectFlags(cmd, o)
	reportFlags(cmd, o)
	cmd.Flags().StringVarP(&o.Out, "output", "o", harness.FailuresFolder, "the `folder` for the recordings of failures")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			o.Scenarios = args
		}
		return harness.Run(cmd.Context(), *o)
	}
	return cmd
}
