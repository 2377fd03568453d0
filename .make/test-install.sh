#!/usr/bin/env bash
# Installs the last commit with `go install` from a clone, and unpacks the archive in dist/. Each
# then runs the main job in an empty folder, with a bare environment and, if this is root, as nobody.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"

git clone --quiet "file://$PWD" "$work/clone"
GOBIN=$work/installed go install -C "$work/clone" ./cmd/shellac
rm -rf "$work/clone"
(cd dist && sha256sum --check --quiet SHA256SUMS)
mkdir "$work/unpacked"
tar -xzf dist/shellac-*-"$(go env GOOS)-$(go env GOARCH)".tar.gz -C "$work/unpacked" --strip-components 1

user=(env -i PATH=/usr/bin:/bin)
((EUID != 0)) || user=(setpriv --reuid 65534 --regid 65534 --clear-groups "${user[@]}")
mkdir -m 777 "$work/empty"
cd "$work/empty"
for shellac in "$work"/{installed,unpacked}/shellac; do
	echo "== ${shellac#"$work/"}"
	"${user[@]}" "$shellac" --version
	"${user[@]}" "$shellac" completion bash | bash -n
	"${user[@]}" "$shellac" run --shell bash | tail -n 1
	"${user[@]}" "$shellac" replay | tail -n 1
	# The engine's socket is open only to the caller.
	if "$shellac" images >/dev/null 2>&1; then
		"$shellac" run output --shell bash --on docker | tail -n 1
	else
		echo '--on docker skipped: no engine answers'
	fi
done
