package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
)

func playCommand() *cobra.Command {
	var o harness.PlayOptions
	cmd := &cobra.Command{
		Use:   "play FILE [-- IGNORED...]",
		Short: "Stand in for the shell, for any terminal or agent",
		Long: `Play waits for each recorded input, and writes the recorded output in its chunks
and timing, with the live nonce in place of the recorded one. It runs nothing. If
other keys come, it says where they depart from the recording, and exits 1.

Arguments after -- are ignored, so that a wrapper can pass on a shell's.`,
		Example: `  printf 'echo a\rjunk\003touch ran; echo b\recho c\r' |
    shellac play corpus:ctrl-c-capture-loss.bash.vscode.plain.cast --speed 0`,
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash > 1 || len(args) == 0 || dash < 0 && len(args) > 1 {
				return errors.New("play takes one FILE")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			o.In, o.Out, o.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
			return harness.Play(cmd.Context(), args[0], o)
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.Float64Var(&o.Speed, "speed", 1, "play `N` times as fast; 0 for no pauses")
	f.StringVar(&o.Nonce, "nonce", "", "the live `nonce` (default: $VSCODE_NONCE, or $SHELLAC_NONCE)")
	f.BoolVar(&o.Hold, "hold", false, "at the end, stay at the last prompt until the input ends")
	f.StringVar(&o.Log, "log", "", "add messages to this `file`, and keep them off the terminal")
	simulateFlag(cmd, &o.Faults)
	return cmd
}
