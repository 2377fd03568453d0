package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/containers"
	"github.com/shellac-harness/shellac/containers/wire"
	"github.com/shellac-harness/shellac/harness"
)

func imagesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "images",
		Short: "List, build and remove the container images of --on docker",
		Long: `A run with --on docker builds the image that it needs, and later runs reuse it.
With no command, this lists those images.`,
		Example: `  shellac images
  shellac images build --shell all --theme all
  shellac images remove all`,
		Args: cobra.NoArgs,
	}
	o := withOptions(cmd)
	cmd.Flags().BoolVar(&o.JSON, "json", false, "print one JSON line for each")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return harness.ListImages(cmd.Context(), *o) }
	cmd.AddCommand(imagesBuildCommand(), imagesPackagesCommand(), imagesBaseCommand(), imagesRemoveCommand())
	return cmd
}

func imagesBuildCommand() *cobra.Command {
	return forMatrix(harness.BuildImage, &cobra.Command{
		Use:     "build [SCENARIO...]",
		Short:   "Build the image for a matrix ahead of its run, and print its name",
		Example: "  shellac images build --shell bash,zsh --theme starship",
	})
}

func imagesPackagesCommand() *cobra.Command {
	return forMatrix(harness.ListPackages, &cobra.Command{
		Use:     "packages [SCENARIO...]",
		Short:   "Print the packages that a matrix needs, for an image or a machine of your own",
		Example: "  shellac images packages --shell all --theme all",
	})
}

// forMatrix makes a command take a run's scenarios and matrix.
func forMatrix(do func(context.Context, harness.Options) error, cmd *cobra.Command) *cobra.Command {
	o := withOptions(cmd)
	matrixFlags(cmd, o)
	for _, name := range []string{"on", "image", "timeout", "repeat"} {
		_ = cmd.Flags().MarkHidden(name) // Accepted, so that a run's flags can be pasted here.
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			o.Scenarios = args
		}
		return do(cmd.Context(), *o)
	}
	return cmd
}

func imagesBaseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "base",
		Short: "Make a base image with mmdebstrap, where no image registry is reachable",
		Long: `Makes ` + containers.MadeBase + ` from Debian's packages. While it exists,
it is used in place of ` + containers.DefaultBase + `.`,
		Example: "  shellac images base",
		Args:    cobra.NoArgs,
	}
	o := withOptions(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return harness.MakeBase(cmd.Context(), *o) }
	return cmd
}

func imagesRemoveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "remove IMAGE...",
		Aliases: []string{"rm"},
		Short:   "Remove some of Shellac's images, or all",
		Example: "  shellac images remove all",
		Args:    cobra.MinimumNArgs(1),
	}
	o := withOptions(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return harness.RemoveImages(cmd.Context(), *o, args) }
	return cmd
}

// serveRecorderCommand is what the copy of shellac in a container runs.
func serveRecorderCommand() *cobra.Command {
	return &cobra.Command{
		Use:    containers.ServeCommand,
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE:   func(*cobra.Command, []string) error { return wire.Serve(os.Stdin, os.Stdout) },
	}
}
