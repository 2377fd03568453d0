#!/bin/sh
# Remakes the built-in corpus. Arguments are flags for `shellac record`.
# The old corpus stays unless the reference parser is right about every new recording.
set -eu

# The scratch home's path is in each recording, and TMPDIR may name its owner.
export TMPDIR=/tmp
new=$(mktemp -d)
trap 'rm -rf "$new"' EXIT
trap 'exit 130' INT TERM

flags=$*
record() {
	# shellcheck disable=SC2086
	./shellac record -o "$new" $flags "$@"
}

bugs='ctrl-c-capture-loss multiline-phantom-output exit-0-never-ran'
core='exit-codes no-final-newline unicode working-folder interrupt bare-enter subshell quoted-newline progress-bar'
workarounds=no-eol-mark,temporary-zdotdir,powerlevel10k-switch,iterm-flag+powerlevel10k,early-return+starship

# Every scenario in bash or, if it is not for bash, wherever it runs.
record --shell bash
for name in $(./shellac list scenarios | awk '/^ / && !/only if named/ { print $1 }'); do
	set -- "$new/$name".*
	[ -e "$1" ] || record "$name" --shell all
done

# shellcheck disable=SC2086
record $bugs $core --shell all --integration shellac,vscode,native
record subshell-first escaped-command history-expansion here-document pasted-commands --shell bash,zsh --integration vscode
record ctrl-c-capture-loss exit-codes --shell all --integration kitty,vscode-sourced
record output --shell fish --integration none

record ctrl-c-capture-loss --shell all --theme all
record exit-codes --shell zsh --integration shellac,vscode --theme "all,$workarounds"

./shellac replay "$new" --update
rm -f golden/corpus/*.cast golden/corpus/*.golden
cp "$new"/*.cast "$new"/*.golden golden/corpus
