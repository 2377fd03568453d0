package main

import (
	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [shells|integrations|themes|scenarios]",
		Short: "Show what is available here, and why the rest is not",
		Example: `  shellac list
  shellac list themes --json`,
		ValidArgs: harness.ListKinds(),
	}
	o := withOptions(cmd)
	cmd.Flags().BoolVar(&o.JSON, "json", false, "print one JSON line for each")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return harness.List(*o, args) }
	return cmd
}
