#!/usr/bin/env bash
# Times whole processes side by side: docs/speed.md has the method and the targets.
set -euo pipefail
shellac=$PWD/shellac driver=$PWD/.make/bench-record.exp
vscode=$(find -H "${SHELLAC_VSCODE:?name a VS Code or code-server folder, as make tools does}" -name shellIntegration-bash.sh -print -quit)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# compare TITLE ROUNDS ARG... runs the commands in turn, so that a machine whose
# speed drifts slows each alike, and prints their medians.
compare() {
	printf '\n== %s\n' "$1"
	for _ in $(seq "$2"); do
		hyperfine --shell=none --runs 1 --style none --export-csv round.csv "${@:3}"
		tail -n +2 round.csv
	done >rounds.csv
	tail -n +2 round.csv | cut -d, -f1 | while read -r name; do
		grep "^$name," rounds.csv | cut -d, -f2 | sort -g | sed -n "$((($2 + 1) / 2))s/^/$name,/p"
	done | awk -F, 'NR == 1 { first = $2 } { printf "%-32s %9.1f ms  %5.2f times the first\n", $1, $2 * 1000, $2 / first }'
}

echo "PS1='\$ '" >.bashrc
{
	echo 'steps:'
	for i in {1..100}; do echo "  - {run: echo line $i, expect: {output: line $i, exit: 0}}"; done
} >hundred.yaml
expect="env -i PATH='$PATH' HOME='$work' TERM=xterm-256color"
compare '100 bash commands' 21 \
	-n 'shellac run' "'$shellac' run hundred.yaml --shell bash" \
	-n "expect with VS Code's script" "$expect TERM_PROGRAM=vscode VSCODE_INJECTION=1 VSCODE_STABLE=1 VSCODE_NONCE=n expect -f '$driver' '633;B' 100 --init-file '$vscode'" \
	-n 'bare expect' "$expect expect -f '$driver' '[$] \$' 100"

awk 'BEGIN { for (i = 0; size < 64e6; i++) {
	line = sprintf("[%7d] \033[32mcompiling\033[m src/module_%d/file_%x.c -O2 -Wall -o build/%d.o", i, i % 97, i * 31, i)
	print line; size += length(line) + 1 } }' >big.log
echo "steps: [{run: cat '$work/big.log', expect: {exit: 0}, timeout: 5m}]" >big.yaml
compare 'recording 64 MB' 15 --prepare 'rm -rf out typescript' \
	-n 'script' "script --quiet --command 'cat big.log' typescript" \
	-n 'shellac record' "'$shellac' record big.yaml --shell bash -o out"

"$shellac" record output --shell bash -o small >/dev/null
compare 'start-up' 101 \
	-n 'shellac --help' "'$shellac' --help" \
	-n 'shellac parse' "'$shellac' parse $(echo small/*.cast)"
