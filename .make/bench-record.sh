#!/usr/bin/env bash
# Times whole processes side by side: docs/speed.md has the method and the targets.
set -euo pipefail
shellac=$PWD/shellac driver=$PWD/.make/bench-record.exp
vscode=$(find -H "${SHELLAC_VSCODE:?name a VS Code or code-server folder, as make tools does}" -name shellIntegration-bash.sh -print -quit)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
compare() { printf '\n== %s\n' "$1" && hyperfine --shell=none --warmup 2 --style basic "${@:2}"; }

echo "PS1='\$ '" >.bashrc
{
	echo 'steps:'
	for i in {1..100}; do echo "  - {run: echo line $i, expect: {output: line $i, exit: 0}}"; done
} >hundred.yaml
expect="env -i PATH='$PATH' HOME='$work' TERM=xterm-256color"
compare '100 bash commands' --runs 20 \
	-n 'shellac run' "'$shellac' run hundred.yaml --shell bash" \
	-n "expect, VS Code's script" "$expect TERM_PROGRAM=vscode VSCODE_INJECTION=1 VSCODE_STABLE=1 VSCODE_NONCE=n expect -f '$driver' '633;B' 100 --init-file '$vscode'" \
	-n 'expect, bare' "$expect expect -f '$driver' '[$] \$' 100"

awk 'BEGIN { for (i = 0; size < 64e6; i++) {
	line = sprintf("[%7d] \033[32mcompiling\033[m src/module_%d/file_%x.c -O2 -Wall -o build/%d.o", i, i % 97, i * 31, i)
	print line; size += length(line) + 1 } }' >big.log
echo "steps: [{run: cat '$work/big.log', expect: {exit: 0}, timeout: 5m}]" >big.yaml
compare 'recording 64 MB' --runs 10 --prepare 'rm -rf out typescript' \
	-n 'shellac record' "'$shellac' record big.yaml --shell bash -o out" \
	-n 'script' "script --quiet --command 'cat big.log' typescript"

"$shellac" record output --shell bash -o small >/dev/null
compare 'start-up' --runs 100 \
	-n 'shellac --help' "'$shellac' --help" \
	-n 'shellac parse' "'$shellac' parse $(echo small/*.cast)"
