package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/recorder/live"
)

func doctorCommand() *cobra.Command {
	var o harness.DoctorOptions
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check your own set-up, and name the line that breaks it",
		Long: `Doctor starts your shell with your start-up files, in a copy of your home, and
runs a few harmless probes. On a fault it bisects the copies, and names the cause
as FILE:LINE with a mend that it has tried. It changes none of your files.

It exits 0 for a healthy set-up, warnings or not, and 1 for a broken one.`,
		Example: `  shellac doctor
  shellac doctor --shell zsh --integration vscode -o doctor.cast`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if o.Timeout <= 0 {
				return errors.New("--timeout must be above 0")
			}
			o.Stdout, o.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
			return harness.Doctor(cmd.Context(), o)
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	choiceFlags(cmd, &o.Choice, "vscode where it is installed, or else shellac")
	f.DurationVar(&o.Timeout, "timeout", live.DefaultStartTimeout, "time that your start-up files may add to the shell's start, and to each probe")
	f.BoolVar(&o.JSON, "json", false, "print the diagnosis as one JSON line")
	f.StringVarP(&o.Out, "output", "o", "", "save a redacted recording of the probes to this `file`, to attach to a report")
	f.BoolVar(&o.NoRedact, "no-redact", false, "keep secrets and names in it")
	return cmd
}
