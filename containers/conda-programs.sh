#!/bin/sh
# conda-programs.sh PREFIX PACKAGE DIR puts the programs of one conda package in
# DIR. The prefix's own bin also holds those of its dependencies (clear, tput,
# openssl), which on PATH would hide the system's.
set -eu
prefix=$1 package=$2 dir=$3
mkdir -p "$dir"
sed -n 's|^ *"bin/\([^/"]*\)",\{0,1\}$|\1|p' "$prefix/conda-meta/$package"-[0-9]*.json | while read -r name; do
	program=$prefix/bin/$name
	rm -f "$dir/$name"
	if [ "$(head -c 2 "$program")" = '#!' ]; then
		# A launcher such as pwsh's finds its files from $0, which a link would change.
		printf "#!/bin/sh\nexec '%s' \"\$@\"\n" "$(printf %s "$program" | sed "s/'/'\\\\''/g")" >"$dir/$name"
		chmod +x "$dir/$name"
	else
		ln -s "$program" "$dir/$name"
	fi
done
