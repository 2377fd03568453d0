package harness_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/shellac-harness/shellac/recorder/shelltest"
	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/scenarios"
)

const ordinaryDay = `
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - type: junk
  - run: sh -c 'printf ab'
    expect: {output: ab, exit: 0}
  - key: enter
  - run: touch never; echo )
    expect: {ran: false, absent: never}
  - run: "sh -c 'echo a\nexit 3'"
    expect: {output: a, exit: 3}
  - run: sh -c 'echo c'
    expect: {output: c, exit: 0}
`

// SCRIPT stands for a file that holds our script, to be loaded once more.
var startUps = map[string][]string{
	"bash": {
		`. SCRIPT; . SCRIPT`,
		`. SCRIPT; PROMPT_COMMAND='echo late'; PS1='late$ '`,
		`set -a`, `set -o posix`, `set -k`, `set -f -u`, `set -o functrace -o errtrace; trap : DEBUG ERR RETURN`,
		`shopt -s extdebug nullglob nocasematch extglob lithist histverify; shopt -u cmdhist`,
		`IFS=:`, `export PROMPT_COMMAND='history -a' PS1`, `declare -a PROMPT_COMMAND=([3]=: [9]='echo hook')`,
		`PROMPT_COMMAND='history -a; history -c; history -r; '`, `PROMPT_COMMAND='echo hook # comment'`,
		`PROMPT_COMMAND='PS1="$? > "; PS0="start\n"; false'`, `PROMPT_COMMAND='PROMPT_COMMAND=:'`, `PROMPT_COMMAND=:; readonly PROMPT_COMMAND`,
		`PS1='$(false)\n\[\e[1m\]\w\$ \[\e[m\]' PS2='more '`, `PS1=`, `readonly PS1`, `unset HISTFILE; HISTIGNORE='*'`,
		`bind 'set enable-bracketed-paste off'`, `bind '"\C-m": "\C-j"'`, `bind 'set show-mode-in-prompt on'; set -o vi`,
		`printf() { :; }; echo() { :; }; alias builtin=false`, `return`,
	},
	"zsh": {
		`. SCRIPT; . SCRIPT`,
		`. SCRIPT; precmd_functions=() preexec_functions=() PROMPT='late$ '`,
		`setopt ksharrays shwordsplit`, `emulate sh`, `setopt allexport warncreateglobal`, `setopt extendedglob rcexpandparam rcquotes globsubst`,
		`setopt promptsubst; PROMPT='$(false)%? %# ' RPROMPT='$(echo right)'`, `unsetopt promptpercent`, `setopt promptbang transientrprompt; RPS1=right`,
		`precmd() { print hook; return 1 }; preexec() { print hook; return 1 }`, `unsetopt promptsp; precmd() { print hook }`,
		`bad() { print ${missing?} }; precmd_functions=(bad)`, `PROMPT_EOL_MARK=`, `readonly PROMPT_EOL_MARK=%%`, `IFS=:`,
		`autoload -U promptinit; promptinit; prompt adam1`, `zle-line-init() { zle reset-prompt }; zle -N zle-line-init`,
		`zle-line-finish() { PROMPT='> '; zle reset-prompt }; zle -N zle-line-finish`, `unset zle_bracketed_paste`,
		`setopt sharehistory histverify; HISTFILE=~/h SAVEHIST=9`, `TRAPZERR() { : }; TRAPDEBUG() { : }`, `return`,
	},
	"fish": {
		`source SCRIPT; source SCRIPT`,
		`source SCRIPT; function fish_prompt; echo late; echo -n '> '; end`,
		`function p --on-event fish_prompt; function fish_prompt; echo -n 'new> '; end; end`,
		`function fish_right_prompt; echo right; false; end; function fish_title; echo title; end`,
		`function e --on-event fish_postexec; echo hook; false; end; function s --on-event fish_preexec; echo hook; end`,
		`function printf; end; function echo; end`, `fish_hybrid_key_bindings`, `set -g fish_transient_prompt 1`, `function fish_prompt; end`,
	},
	"pwsh": {
		`. SCRIPT; . SCRIPT; function global:prompt { sh -c 'exit 9'; "late` + "`n" + `> " }`,
		`Set-StrictMode -Version Latest; $PSNativeCommandUseErrorActionPreference = $false; function global:prompt { }`,
		`$old = $function:prompt; function global:prompt { Write-Host -NoNewline '(env) '; & $old }; Set-PSReadLineOption -EditMode Windows`,
	},
}

func scriptFile(t *testing.T, family string) string {
	t.Helper()
	script, err := scenarios.Script(family)
	file := filepath.Join(t.TempDir(), "script.ps1")
	if err == nil {
		err = os.WriteFile(file, []byte(script), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestScriptsSurviveStartUpFiles(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish3", "fish4", "pwsh"} {
		for i, rc := range startUps[strings.TrimRight(shell, "34")] {
			t.Run(fmt.Sprint(shell, "/", i), func(t *testing.T) {
				t.Parallel()
				cell := shelltest.Cell(t, shell, "shellac", "plain")
				rc := strings.ReplaceAll(rc, "SCRIPT", scriptFile(t, cell.Shell.Family))
				j, err := replayer.Replay(t.Context(), shelltest.Record(t, cell, fmt.Sprintf("rc: %q", rc)+ordinaryDay), replayer.Reference)
				if err != nil || len(j.Faults) > 0 {
					t.Errorf("with %s: %v %v", rc, err, j.Faults)
				}
			})
		}
	}
}

// Each script is held against the same shell with no integration.
func TestScriptsLeaveTheShellAsItIs(t *testing.T) {
	for shell, probe := range map[string]struct{ rc, first, state string }{
		"bash": {
			rc:    `trap : DEBUG INT; HISTCONTROL=ignorespace; PROMPT_COMMAND='seen="$? $_ ${PIPESTATUS[*]}"'; bind '"\C-x\C-t": kill-line'`,
			first: `sh -c 'exit 3' | false last`,
			state: `{ echo $? $_ ${PIPESTATUS[*]} $seen $-; trap; set -o; shopt; history; bind -q kill-line; bind -v; compgen -e; }`,
		},
		"zsh": {
			rc:    `TRAPINT() { : }; setopt histignorespace; precmd() { seen="$? $pipestatus" }`,
			first: `sh -c 'exit 3' | false last`,
			state: `{ echo $? $_ $pipestatus $seen $ZDOTDIR; trap; setopt; history; bindkey; env | cut -d= -f1 | sort }`,
		},
		"fish": {
			rc:    `function note --on-event fish_postexec; set -g seen $status $pipestatus; end`,
			first: `sh -c 'exit 3' | false`,
			state: `begin; echo $status $pipestatus $seen; history; bind; set -xn; end`,
		},
		"pwsh": {
			rc:    `function global:prompt { $global:seen = $?; '$ ' }`,
			first: `sh -c 'exit 3'`,
			state: `$($?; $LASTEXITCODE; $seen; $Error.Count; $$; $^; (Get-History).CommandLine; (Get-PSReadLineKeyHandler).Key; (gci env:).Name)`,
		},
	} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			state := func(integration string) string {
				file := filepath.Join(t.TempDir(), "state")
				out := "$OUT"
				if shell == "pwsh" {
					out = "$env:OUT"
				}
				shelltest.Record(t, shelltest.Cell(t, shell, integration, "plain"),
					fmt.Sprintf("env: {OUT: %q}\nrc: %q\nsteps: [run: ' echo hidden', run: %q, run: %q]", file, probe.rc, probe.first, probe.state+" > "+out))
				text, err := os.ReadFile(file)
				if err != nil || len(text) == 0 {
					t.Fatalf("%s wrote no state: %v", integration, err)
				}
				return string(text)
			}
			if diff := udiff.Unified("none", "shellac", state("none"), state("shellac")); diff != "" {
				t.Error(diff)
			}
		})
	}
}
