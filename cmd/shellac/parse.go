package main

import (
	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
)

func parseCommand() *cobra.Command {
	var o harness.ParseOptions
	cmd := &cobra.Command{
		Use:   "parse FILE",
		Short: "Print the commands in a recording or a raw stream",
		Long: `Parse prints each command's text, output and exit code. FILE is a recording or
the raw bytes of a terminal; - is standard input.`,
		Example: `  shellac parse corpus:ctrl-c-capture-loss.bash.vscode.plain.cast
  shellac parse --json --size 120x40 - < terminal.raw`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Stdin, o.Stdout = cmd.InOrStdin(), cmd.OutOrStdout()
			return untilStopped(cmd.Context(), func() error { return harness.Parse(cmd.Context(), args[0], o) })
		},
	}
	cmd.Flags().BoolVar(&o.JSON, "json", false, "print one JSON line for each command")
	cmd.Flags().StringVar(&o.Size, "size", "", "the terminal's size, as `COLSxROWS` (default: the recording's, or 80x24)")
	cmd.Flags().StringVar(&o.Parser, "parser", "reference", "reference or naive")
	return cmd
}
