package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness/starter"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a starter suite, settings and a CI workflow",
		Long: `Init writes shellac.yaml, a scenario with its JSON Schema in shell-tests/, and a
sharded workflow for GitHub Actions. It overwrites nothing.`,
		Example: `  shellac init && shellac run`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := starter.Write(filepath.Join(args...), cmd.OutOrStdout()); err != nil {
				return err
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "next: `shellac run`, and add .shellac/ to .gitignore")
			return err
		},
	}
}
