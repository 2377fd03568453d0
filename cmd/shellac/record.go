package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/recorder/launch"
)

func recordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record [SCENARIO...] -o DIR",
		Short: "Record scenarios, or yourself, and save the recordings",
		Long: `Record types each scenario into each shell, integration and theme, checks each
step's truth, and saves DIR/SCENARIO.SHELL.INTEGRATION.THEME.cast, replacing a
recording of that name. A script's faults are listed, and do not fail it.

With -i it records you at your own shell until that exits, and saves the file -o
without secrets, your names, or keys typed at a password prompt.`,
		Example: `  shellac record output interrupt --shell bash -o recordings
  shellac record -i --integration vscode -o bug.cast`,
		ValidArgsFunction: completeNames("scenarios"),
	}
	o := withOptions(cmd)
	var interactive bool
	var choice launch.Choice
	f := cmd.Flags()
	f.StringVarP(&o.Out, "output", "o", "", "the `folder` for the recordings or, with -i, the file")
	_ = cmd.MarkFlagRequired("output")
	f.BoolVarP(&interactive, "interactive", "i", false, "record yourself, with your own start-up files unless a theme is named")
	f.BoolVar(&choice.Login, "login", runtime.GOOS == "darwin", "with -i, start a login shell")
	f.BoolVar(&o.NoRedact, "no-redact", false, "with -i, keep secrets and names")
	matrixFlags(cmd, o)
	clientFlags(cmd, o)
	reportFlags(cmd, o)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if !interactive {
			if len(args) > 0 {
				o.Scenarios = args
			}
			return harness.Record(cmd.Context(), *o)
		}
		if len(args) > 0 {
			return errors.New("record -i takes no scenario: you do the typing")
		}
		// The project's matrix is not the person's shell, so only flags count.
		names := map[string]*string{"shell": &choice.Shell, "integration": &choice.Integration, "theme": &choice.Theme}
		f.Visit(func(flag *pflag.Flag) {
			if name := names[flag.Name]; name != nil {
				*name = strings.Join(flag.Value.(pflag.SliceValue).GetSlice(), ",")
			} else if !slices.Contains([]string{"output", "interactive", "login", "no-redact"}, flag.Name) {
				err = fmt.Errorf("--%s does not go with -i", flag.Name)
			}
		})
		if err == nil {
			choice.Catalog, err = o.Catalog()
		}
		if err != nil {
			return err
		}
		return harness.RecordPerson(cmd.Context(), *o, choice)
	}
	return cmd
}
