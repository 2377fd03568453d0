#!/usr/bin/env bash
# Runs what a table in docs/ shows, and writes the table: `matrix`, or `scores INSTALL...`.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/table"

# run LABEL FLAG... A fault is what the tables are about, so only status 2 stops it.
run() { ./shellac run --json -o "$work/failures" "${@:2}" >>"$work/table/$1" || (($? == 1)); }
table() { go run ./.make/table "$@" "$work"/table/* && rm "$work"/table/*; }

if [[ $1 == matrix ]]; then
	run all --shell all --integration shellac,vscode,kitty,native
	table docs/matrix.md kinds '{{.integration}} in {{.shell}}' '{{.kind}}'
	exit
fi

suite=(output exit-codes no-final-newline same-command-twice last-bytes interrupt subshell last-line-fails
	ctrl-c-capture-loss multiline-phantom-output exit-0-never-ran)
both() {
	run "$1" "${suite[@]}" "${@:2}" --shell bash,zsh,fish4,pwsh
	run "$1" "${suite[@]}" "${@:2}" --shell zsh --theme rprompt,powerlevel10k
}
both "live, our scripts" --client live
both "live, VS Code's scripts" --client live --integration vscode
for install in "${@:2}"; do
	SHELLAC_VSCODE=$install both "${install##*/}" --client vscode --integration vscode -j 5
done
table docs/scores.md clients '{{.label}}' '{{.shell}}{{if ne .theme "plain"}}, {{.theme}}{{end}}'

for workaround in plain no-eol-mark iterm-flag powerlevel10k-switch temporary-zdotdir early-return; do
	run "$workaround" "${suite[@]}" --client vscode --integration vscode -j 5 --shell zsh --theme "$workaround+rprompt,$workaround+powerlevel10k"
done
sed -i -E 's/"theme":"[^"+]*\+/"theme":"/' "$work"/table/*
table docs/scores.md themes '{{.label}}' '{{.theme}}'

for fault in early-end dropped-duplicate lost-text slow-start split-marks; do
	simulated=(output same-command-twice exit-codes --client live --shell 'bash,pwsh' --simulate "$fault" -j 6)
	run 'no workaround' "${simulated[@]}"
	run 'with delay 100ms' "${simulated[@]}" --delay 100ms
	run 'with counter' "${simulated[@]}" --counter
done
if grep -q false-success "$work"/table/*; then echo 'the live client reported a false success' >&2 && exit 1; fi
table docs/scores.md simulated '{{.label}}' '{{index .simulated 0}}'
