#!/bin/sh
# Installs each KIND:NAME argument in the container that becomes an image. Lines
# that start with "shellac: " are shown as progress. Whatever comes from the host
# is in this script's folder, which it deletes.
set -euf
build=${0%/*}
export HOME="$build" APT_CONFIG="$build/apt.conf" DEBIAN_FRONTEND=noninteractive
export MAMBA_ROOT_PREFIX="$build/mamba"

if ! command -v apt-get >/dev/null; then
	echo 'the base has no apt-get: name a Debian or Ubuntu image with --base, or a finished one with --image'
	exit 1
fi

apt='' conda='' npm='' programs=''
for package; do
	name=${package#*:}
	case $package in
	apt:*) apt="$apt $name" ;;
	conda:*) conda="$conda $name" ;;
	npm:*) npm="$npm $name" ;;
	program:*) command -v "$name" >/dev/null || programs="$programs $name" ;;
	esac
done

if [ -f "$build/ca.crt" ]; then
	export SSL_CERT_FILE="$build/ca.crt" MAMBA_SSL_VERIFY="$build/ca.crt" NODE_EXTRA_CA_CERTS="$build/ca.crt"
	echo "Acquire::https::CAInfo \"$build/ca.crt\";" >>"$APT_CONFIG"
else
	apt="$apt ca-certificates"
fi
if [ -n "$npm" ] && [ ! -d "$build/node_modules" ]; then
	apt="$apt npm"
fi
if ! id dev >/dev/null 2>&1; then
	useradd --create-home --shell /bin/bash dev
	apt="$apt less procps"
fi

if [ -n "$apt$programs" ]; then
	echo 'shellac: reading the list of packages'
	apt-get update --error-on=any
	for name in $programs; do
		case $name in
		awk) name=mawk ;;
		clear | tput) name=ncurses-bin ;;
		killall | pstree) name=psmisc ;;
		man) name=man-db ;;
		node) name=nodejs ;;
		pgrep | pkill | ps | top | watch) name=procps ;;
		python) name=python-is-python3 ;;
		ssh) name=openssh-client ;;
		vi) name=vim-tiny ;;
		esac
		# Where no package has the program's name, its scenario is reported as missing it.
		if apt-cache pkgnames "$name" | grep -qxF "$name"; then
			apt="$apt $name"
		fi
	done
	echo "shellac: installing with apt:$apt"
	# shellcheck disable=SC2086
	apt-get install --yes --no-install-recommends -o Dpkg::Options::=--force-unsafe-io $apt
fi

for spec in $conda; do
	echo "shellac: installing from conda-forge: $spec"
	prefix=/opt/conda/$spec
	"$build/micromamba" create --yes --quiet --override-channels --channel conda-forge --prefix "$prefix" "$spec"
	sh "$build/conda-programs.sh" "$prefix" "${spec%%[=<>!]*}" "$prefix/programs"
	# The records name the mirror that each package came from.
	rm -rf "$prefix/conda-meta"
done

if [ -d "$build/node_modules" ]; then
	cp -a "$build/node_modules" /usr/local/lib/
elif [ -n "$npm" ]; then
	echo "shellac: installing from npm:$npm"
	# shellcheck disable=SC2086
	npm install --global --prefix /usr/local --ignore-scripts --no-audit --no-fund $npm
fi

apt-get clean
find /var/lib/apt/lists /var/log -type f -delete
rm -rf "$build"
