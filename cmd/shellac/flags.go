package main

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/shellac-harness/shellac/harness"
	"github.com/shellac-harness/shellac/scenarios/simulate"
)

// withOptions returns a command's options, filled from shellac.yaml. Flags that
// are then bound to them take those values as their defaults.
func withOptions(cmd *cobra.Command) *harness.Options {
	settings, err := harness.LoadSettings()
	o := &harness.Options{Settings: settings}
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		o.Stdin, o.Stdout, o.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
		if o.ParserNamed = cmd.Flags().Changed("parser"); o.ParserNamed && cmd.Flags().Changed("client") {
			return errors.New("--parser and --client each name the subject: give one of them")
		} else if o.ParserNamed {
			o.Client = ""
		}
		return err
	}
	cmd.Flags().SortFlags = false
	return o
}

// matrixFlags say what is recorded, and where.
func matrixFlags(cmd *cobra.Command, o *harness.Options) {
	f := cmd.Flags()
	f.StringSliceVar((*[]string)(&o.Shells), "shell", o.Shells, "shells: a comma `list` of names or YAML files, or all (default bash,zsh,fish,pwsh)")
	f.StringSliceVar((*[]string)(&o.Integrations), "integration", o.Integrations, "integrations: a comma `list`, or all (default shellac, or native where there is no script)")
	f.StringSliceVar((*[]string)(&o.Themes), "theme", o.Themes, "themes: a comma `list`, or all; a+b stacks two (default plain)")
	f.StringVar(&o.On, "on", o.On, "where the shells run: `host` or docker")
	f.StringVar(&o.Base, "base", o.Base, "with --on docker, the Debian or Ubuntu `image` to install the shells on")
	f.StringVar(&o.Image, "image", o.Image, "with --on docker, a finished `image` of your own")
	f.DurationVar((*time.Duration)(&o.Timeout), "timeout", time.Duration(o.Timeout), "time for each step that has no timeout of its own")
	f.IntVar(&o.Repeat, "repeat", 1, "run each case `N` times")
	complete(cmd, "shell", "shells")
	complete(cmd, "integration", "integrations")
	complete(cmd, "theme", "themes")
	_ = cmd.RegisterFlagCompletionFunc("on", cobra.FixedCompletions([]string{"host", "docker"}, cobra.ShellCompDirectiveNoFileComp))
}

func parserFlags(cmd *cobra.Command, o *harness.Options) {
	f := cmd.Flags()
	f.StringVar(&o.Parser, "parser", o.Parser, "the parser under test: reference, naive or a `command`")
	f.DurationVar((*time.Duration)(&o.ParserTimeout), "parser-timeout", time.Duration(o.ParserTimeout), "how long that command may stall on a recording")
}

// subjectFlags say what is judged, and which of its faults are known.
func subjectFlags(cmd *cobra.Command, o *harness.Options) {
	f := cmd.Flags()
	parserFlags(cmd, o)
	f.StringVar(&o.Known, "known", o.Known, "the `file` of known failures")
	f.BoolVar(&o.Accept, "accept", false, "write the present failures into that file")
}

// clientFlags put a client at the keys.
func clientFlags(cmd *cobra.Command, o *harness.Options) {
	cmd.Flags().StringVar(&o.Client, "client", o.Client, "the client under test, which types the steps: live, vscode or a `command`")
	simulateFlag(cmd, &o.Simulate)
	cmd.Flags().DurationVar(&o.Delay, "delay", 0, "with --client live, wait after each command, as exec's flag does")
	cmd.Flags().BoolVar(&o.Counter, "counter", false, "with --client live, make each line unique, as exec's flag does")
}

func simulateFlag(cmd *cobra.Command, names *[]string) {
	cmd.Flags().StringSliceVar(names, "simulate", nil, "a comma `list` of faults to simulate: "+strings.Join(simulate.Names(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("simulate", cobra.FixedCompletions(simulate.Names(), cobra.ShellCompDirectiveNoFileComp))
}

// reportFlags say how the cases are shared out and reported.
func reportFlags(cmd *cobra.Command, o *harness.Options) {
	f := cmd.Flags()
	f.BoolVar(&o.JSON, "json", false, "print one JSON line for each case")
	f.StringVar(&o.JUnit, "junit", "", "also write a JUnit `file`, for CI's test view")
	f.StringVar(&o.HTML, "html", "", "also write a page that works offline to this `file`")
	f.StringVar(&o.Shard, "shard", "", "take only part `I/N` of the cases")
	f.IntVarP(&o.Jobs, "jobs", "j", o.Jobs, "run `N` cases at a time (default: one more than the cores)")
}

// complete offers the names of a kind for a flag.
func complete(cmd *cobra.Command, flag, kind string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, completeNames(kind))
}

func completeNames(kind string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return harness.Names(kind), cobra.ShellCompDirectiveDefault
	}
}
