package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/live"
)

func execCommand() *cobra.Command {
	var o harness.ExecOptions
	size, inherit, collapse, fallback := cast.DefaultSize.String(), true, true, true
	cmd := &cobra.Command{
		Use:   "exec COMMAND...",
		Short: "Run each command in one live shell and print its result",
		Long: `Exec starts your shell with your start-up files, types each COMMAND into it in
turn, and prints exactly one answer for each. It exits 0 only if every one did.
A program that waits for input is given the standard input.`,
		Example: `  shellac exec 'cd /tmp' pwd "sh -c 'exit 7'"
  shellac exec --shell zsh --theme starship --json --timeout 1m 'make test'`,
		Args: cobra.MinimumNArgs(1),
	}
	f := cmd.Flags()
	f.SortFlags = false
	choiceFlags(cmd, &o.Choice, "shellac, or native where there is no script")
	f.StringVar(&o.Theme, "theme", "", "a `theme` in a scratch home, in place of your start-up files; a+b stacks two")
	complete(cmd, "theme", "themes")
	f.BoolVar(&o.JSON, "json", false, "print one JSON line for each command")
	f.StringVar(&o.Dir, "cwd", "", "the `folder` to start in (default: the present one)")
	f.StringVar(&size, "size", size, "the terminal's size, as `COLSxROWS`")
	f.IntVar(&o.MaxLines, "max-lines", 500, "keep `N` lines of each output, from its head and its tail; 0 for no limit")
	f.BoolVar(&collapse, "collapse-progress", collapse, "show what the screen would, so a progress bar's last state; =false gives the raw bytes")
	f.BoolVar(&inherit, "inherit-env", inherit, "pass this environment on; =false starts from a clean one")
	f.DurationVar(&o.StartTimeout, "start-timeout", live.DefaultStartTimeout, "time for the integration to start")
	f.DurationVar(&o.Timeout, "timeout", 0, "time for each command, after which it gets Ctrl+C and then its process group is killed (default: none)")
	f.DurationVar(&o.Delay, "delay", 0, "wait after each command, and keep output that comes after its end mark")
	f.BoolVar(&o.Counter, "counter", false, "make each line unique with a numbered prefix")
	f.BoolVar(&o.Subprocess, "subprocess", false, "run each command in a plain subprocess, with no integration")
	f.BoolVar(&fallback, "fallback", fallback, "do that when the integration does not start; =false makes it an error")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if o.Size, err = cast.ParseSize(size); err != nil {
			return fmt.Errorf("--size: %w", err)
		}
		if o.MaxLines < 0 || o.Timeout < 0 || o.Delay < 0 || o.StartTimeout <= 0 {
			return errors.New("--max-lines, --timeout and --delay cannot be negative, and --start-timeout must be above 0")
		}
		o.CleanEnv, o.Raw, o.NoFallback = !inherit, !collapse, !fallback
		o.Input, o.Stdout, o.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
		return harness.Exec(cmd.Context(), args, o)
	}
	return cmd
}

// choiceFlags name the one shell of a command that starts the person's own.
func choiceFlags(cmd *cobra.Command, c *launch.Choice, integration string) {
	f := cmd.Flags()
	f.StringVar(&c.Shell, "shell", "", "the shell's `name` or YAML file (default: that of $SHELL, or bash)")
	f.StringVar(&c.Integration, "integration", "", "the integration's `name` or YAML file (default: "+integration+")")
	// Terminals on macOS start login shells.
	f.BoolVar(&c.Login, "login", runtime.GOOS == "darwin", "start it as a login shell")
	complete(cmd, "shell", "shells")
	complete(cmd, "integration", "integrations")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		settings, err := harness.LoadSettings()
		if err == nil {
			c.Catalog, err = settings.Catalog()
		}
		return err
	}
}
