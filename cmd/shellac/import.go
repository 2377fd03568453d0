package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/harness/importer"
)

func importCommand() *cobra.Command {
	var o harness.ImportOptions
	cmd := &cobra.Command{
		Use:   "import FILE -o OUT",
		Short: "Turn a bug report's evidence into a redacted recording",
		Long: `Import reads VS Code's pty host trace, an xterm.js log, a session of VS Code's
recorder, an asciicast, a typescript, raw output or escaped text. It knows each by
its content; - is standard input.

It removes environment marks, tokens, keys, passwords, and the home folder, user
and host names, and says what it removed. FILE is never changed.`,
		Example: `  shellac import ptyhost.log -o bug.cast --draft bug.yaml
  shellac import ptyhost.log -o bug.cast --truth bug.yaml
  shellac import typescript --timing timing.txt -o bug.cast`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Stdin, o.Stderr = cmd.InOrStdin(), cmd.ErrOrStderr()
			return harness.Import(cmd.Context(), args[0], o)
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVarP(&o.Out, "output", "o", "", "the recording `file` to write")
	f.StringVar(&o.Draft, "draft", "", "also write a draft scenario to this `file`, for you to correct")
	f.StringVar(&o.Truth, "truth", "", "store this `scenario` as the recording's truth")
	f.StringVar(&o.Shell, "shell", "", "the `name` of the shell, where the file does not give it")
	f.BoolVar(&o.NoRedact, "no-redact", false, "keep secrets and names")
	evidenceFlags(cmd, &o.Options)
	_ = cmd.MarkFlagRequired("output")
	complete(cmd, "shell", "shells")
	return cmd
}

// evidenceFlags settle what a file leaves open.
func evidenceFlags(cmd *cobra.Command, o *importer.Options) {
	f := cmd.Flags()
	f.StringVar(&o.Terminal, "terminal", "", "the `id` of one of several terminals in a log")
	f.StringVar(&o.Size, "size", "", "the terminal's size, as `COLSxROWS` (default: the file's)")
	f.StringVar(&o.Timing, "timing", "", "the timing `file` of a typescript")
	f.StringVar(&o.Form, "form", "", "read it as this `form`: "+strings.Join(importer.Forms(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("form", cobra.FixedCompletions(importer.Forms(), cobra.ShellCompDirectiveNoFileComp))
}
