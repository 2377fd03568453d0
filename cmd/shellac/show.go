package main

import (
	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/harness/importer"
)

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show FILE",
		Short: "Print a recording as a timeline",
		Long: `Show lists a recording's input, marks and text, with their times and byte offsets.
Where the recording has a truth, each fault is flagged in its place. Control bytes
are written out, and never sent to your terminal.

FILE may also be evidence of any form that import reads; - is standard input.`,
		Example: `  shellac show corpus:exit-0-never-ran.pwsh.vscode.plain.cast
  shellac show corpus:ctrl-c-capture-loss.bash.vscode.plain.cast --parser naive`,
		Args: cobra.ExactArgs(1),
	}
	o := withOptions(cmd)
	var evidence importer.Options
	parserFlags(cmd, o)
	evidenceFlags(cmd, &evidence)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return harness.Show(cmd.Context(), *o, args[0], evidence)
	}
	return cmd
}
