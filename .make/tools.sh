#!/usr/bin/env bash
# Installs each KIND:NAME argument that is not installed yet. Debian's packages go
# into the system; those of conda-forge and npm, and VS Code, into .tools.
set -euo pipefail
tools=$PWD/.tools
fail() { echo "make tools: $*" >&2 && exit 1; }

# Registries drop a connection now and then.
retry() { "$@" || { sleep 5 && "$@"; } || { sleep 20 && "$@"; }; }

debian() {
	local name missing=() admin=(env DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1)
	if ! command -v apt-get >/dev/null; then
		echo "make tools: there is no apt-get here, so install what Debian calls: $*" >&2
		return
	fi
	for name; do
		[[ $(dpkg-query --show --showformat '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || admin=(sudo "${admin[@]}")
	echo "installing from Debian: ${missing[*]}"
	retry "${admin[@]}" apt-get -qq update
	retry "${admin[@]}" apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 install --no-install-recommends "${missing[@]}" >/dev/null
}

# conda PREFIX SPEC
conda() {
	[[ -f $1/.installed ]] && return
	command -v micromamba >/dev/null ||
		fail "$2 comes from conda-forge, which takes micromamba on PATH: https://mamba.readthedocs.io says how to install it"
	echo "installing from conda-forge: $2"
	retry create "$@"
	touch "$1/.installed"
}
create() { rm -rf "$1" && micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$1" "$2"; }

mkdir -p "$tools/bin"
apt=()
for package; do
	name=${package#*:}
	case $package in
	apt:*) apt+=("$name") ;;
	program:*) command -v "$name" >/dev/null || apt+=("$name") ;;
	conda:*)
		conda "$tools/conda/${name/=/-}" "$name"
		sh containers/conda-programs.sh "$tools/conda/${name/=/-}" "${name%%=*}" "$tools/bin"
		;;
	# code-server 4.N is VS Code 1.N.
	vscode:*) conda "$tools/vscode-$name" "code-server=4.${name#1.}" ;;
	npm:*)
		[[ -d $tools/lib/node_modules/$name ]] ||
			retry npm install --global --prefix "$tools" --ignore-scripts --no-audit --no-fund --no-update-notifier "$name"
		;;
	*) fail "cannot tell what to install from '$package'" ;;
	esac
done
((${#apt[@]} == 0)) || debian "${apt[@]}"

# shellcheck disable=SC2016
printf 'export PATH=%q:$PATH SHELLAC_VSCODE=${SHELLAC_VSCODE:-%q}\n' "$tools/bin" "$tools/vscode-1.114" >"$tools/env"
