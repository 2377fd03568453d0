// Shellac is a record-and-replay test harness for terminal shell integrations.
//
// Run `shellac --help` for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/cmd/shellac/quickstart"
	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/recorder/relay"
)

// version is set by the linker in a release.
var version string

//nolint:gochecknoinits // A test of this package has a main of its own.
func init() { quickstart.Done() }

func main() {
	relay.Main()
	os.Exit(run())
}

// run returns 0 if all held, 1 for a fault, and 2 if the job could not be done.
func run() int {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(stop, syscall.SIGHUP)
	}
	go func() { cancel(fmt.Errorf("stopped by a signal (%v)", <-stop)) }()
	// A closed pipe must be a failed write, and not the end of the process
	// before it has cleared up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	switch err := rootCommand().ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, harness.ErrFault):
		return 1
	default:
		fmt.Fprintln(os.Stderr, "shellac:", vt.Visible(err.Error()))
		return 2
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "shellac",
		Short: "Record and replay tests for terminal shell integrations",
		Long: `Shellac records real shells byte for byte, replays the recordings through a
parser, and judges each answer against what really happened.

Exit status: 0 all held; 1 a fault; 2 the job could not be done.`,
		Example: `  shellac run --shell bash          record bash and judge it
  shellac replay --parser naive     see the bugs of a simple parser, offline`,
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		root.Version = info.Main.Version
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see `%s --help`)", err, cmd.CommandPath())
	})
	cobra.EnableCommandSorting = false
	root.AddCommand(
		runCommand(),
		recordCommand(),
		replayCommand(),
		parseCommand(),
		execCommand(),
		playCommand(),
		fuzzCommand(),
		importCommand(),
		doctorCommand(),
		showCommand(),
		listCommand(),
		initCommand(),
		scriptCommand(),
		imagesCommand(),
		serveRecorderCommand(),
	)
	return root
}
