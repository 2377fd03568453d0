#!/usr/bin/env bash
# Times one matrix on the host and in a container whose image is built. The target
# is 1.25 times the host's time, plus one container start: a run of one empty case.
set -euo pipefail
shellac=$PWD/shellac
if ! "$shellac" images >/dev/null; then
	echo 'bench-docker skipped' >&2
	exit
fi
matrix="'$PWD/scenarios/builtin/basics' --shell bash,zsh,fish4,pwsh --theme plain,starship"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
eval "'$shellac' images build $matrix" >/dev/null
echo 'steps: [{run: "true", expect: {exit: 0}}]' >empty.yaml

hyperfine --shell=none --style basic --runs 10 --warmup 1 --export-csv start.csv \
	-n 'container start' "'$shellac' run empty.yaml --shell bash --on docker"
hyperfine --shell=none --style basic --runs 2 --export-csv matrix.csv \
	-n host "'$shellac' run $matrix" -n docker "'$shellac' run $matrix --on docker"
awk -F, '{ mean[$1] = $2 } END {
	printf "host %.2f s, docker %.2f s, container start %.2f s: %.2f times the host, plus the start (target 1.25)\n",
		mean["host"], mean["docker"], mean["container start"], (mean["docker"] - mean["container start"]) / mean["host"] }' start.csv matrix.csv
