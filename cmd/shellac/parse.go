package main

import (
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
)

func parseCommand() *cobra.Command {
	var o harness.ParseOptions
	var serve bool
	cmd := &cobra.Command{
		Use:   "parse FILE",
		Short: "Print the commands in a recording or a raw stream",
		Long: `Parse prints each command's text, output and exit code. FILE is a recording or
the raw bytes of a terminal; - is standard input.

With --serve it takes no FILE, and speaks the parser protocol.`,
		Example: `  shellac parse corpus:ctrl-c-capture-loss.bash.vscode.plain.cast
  shellac parse --json --size 120x40 - < terminal.raw
  shellac replay --parser 'shellac parse --serve'`,
		Args: func(cmd *cobra.Command, args []string) error {
			if serve {
				return cobra.ExactArgs(0)(cmd, args)
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			// The work is one thread's, and each collection wakes all the others. With
			// none to spare, though, the scheduler steps in at every slow write.
			runtime.GOMAXPROCS(2)
			// Collect so seldom that an ordinary stream needs no collection, yet in time to stay within 96 MiB.
			debug.SetGCPercent(800)
			debug.SetMemoryLimit(48 << 20)
			o.Stdin, o.Stdout = cmd.InOrStdin(), cmd.OutOrStdout()
			if serve {
				return harness.UntilStopped(cmd.Context(), func() error { return harness.Serve(o) })
			}
			return harness.UntilStopped(cmd.Context(), func() error { return harness.Parse(cmd.Context(), args[0], o) })
		},
	}
	cmd.Flags().BoolVar(&o.JSON, "json", false, "print one JSON line for each command")
	cmd.Flags().StringVar(&o.Size, "size", "", "the terminal's size, as `COLSxROWS` (default: the recording's, or 80x24)")
	cmd.Flags().StringVar(&o.Parser, "parser", "reference", "reference or naive")
	cmd.Flags().BoolVar(&serve, "serve", false, "speak the parser protocol on standard input and output")
	return cmd
}
