#!/usr/bin/env bash
# dist.sh VERSION OS/ARCH... builds a static archive for each target into dist/. It takes GNU tar, and zip for Windows.
set -euo pipefail
version=$1
export CGO_ENABLED=0 TZ=UTC
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stamp=$(git log -1 --format=%ct 2>/dev/null || date +%s)
build() { GOOS=$1 GOARCH=$2 go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$3" "$4"; }

# The licences of what is linked in ask that their notices go with it.
notices() {
	local module dir file
	{
		echo "go $(go env GOROOT)"
		GOOS=$1 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/shellac ./containers/shellac-recorder | sort -u
	} | while read -r module dir; do
		for file in "$dir"/{LICEN[CS]E,COPYING,NOTICE}*; do
			[[ ! -f $file ]] || printf '==== %s: %s\n\n%s\n\n' "$module" "${file##*/}" "$(<"$file")"
		done
	done
}

mkdir "$work/dist"
for target in "${@:2}"; do
	os=${target%/*} arch=${target#*/}
	name=shellac-$version-$os-$arch
	echo "building $name"
	mkdir -p "$work/$name/completions"
	build "$os" "$arch" "$work/$name/" ./cmd/shellac
	if [[ $os == darwin ]]; then
		# A Mac's engine runs images of either architecture.
		for inner in amd64 arm64; do
			build linux $inner "$work/$name/shellac-recorder-linux-$inner" ./containers/shellac-recorder
		done
	fi
	for pair in bash:shellac.bash zsh:_shellac fish:shellac.fish powershell:shellac.ps1; do
		./shellac completion "${pair%:*}" >"$work/$name/completions/${pair#*:}"
	done
	git ls-files -z LICENSE README.md CHANGELOG.md docs | xargs -0 cp --parents --target-directory "$work/$name"
	notices "$os" >"$work/$name/THIRD-PARTY-NOTICES"
	(
		cd "$work"
		chmod -R u=rwX,go=rX "$name"
		find "$name" -exec touch --date "@$stamp" {} +
		if [[ $os == windows ]]; then
			find "$name" | LC_ALL=C sort | zip -qX "dist/$name.zip" -@
		else
			tar --sort=name --owner=0 --group=0 --numeric-owner -cf - "$name" | gzip -n >"dist/$name.tar.gz"
		fi
	)
done
(cd "$work/dist" && sha256sum -- shellac-* | tee SHA256SUMS)
rm -rf dist
mv "$work/dist" dist
