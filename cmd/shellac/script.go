package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/scenarios"
)

func scriptCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "script SHELL",
		Short: "Print Shellac's integration script for bash, zsh, fish or pwsh",
		Example: `  eval "$(shellac script bash)"
  shellac script fish | source`,
		Args:      cobra.ExactArgs(1),
		ValidArgs: scenarios.DefaultShells(),
		RunE: func(cmd *cobra.Command, args []string) error {
			script, err := scenarios.Script(args[0])
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), script)
			}
			return err
		},
	}
}
