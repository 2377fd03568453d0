# shellcheck shell=bash
# ensure_engine starts a Docker engine where none answers. It has a socket and a
# folder of its own, touches no network setting, and is gone when the script exits.

engine_answers() { ./shellac images >/dev/null 2>&1; }

ensure_engine() {
	engine_answers && return
	bash .make/tools.sh apt:docker.io
	engine_answers && return # Under systemd, the package starts one.

	admin=(env "PATH=$PATH:/usr/sbin:/sbin")
	((EUID == 0)) || admin=(sudo "${admin[@]}")
	engine=$(mktemp -d /var/tmp/ci-engine.XXXXXX)
	export DOCKER_HOST=unix://$engine/socket
	"${admin[@]}" dockerd --host "$DOCKER_HOST" --group "$(id -gn)" \
		--data-root "$engine/data" --exec-root "$engine/exec" --pidfile "$engine/pid" \
		--iptables=false --bridge=none --ip-forward=false --ip-masq=false >"$engine/log" 2>&1 &
	engine_job=$!
	trap stop_engine EXIT
	trap 'exit 2' INT TERM

	local deadline=$((SECONDS + 120))
	until engine_answers; do
		if ((SECONDS > deadline)) || [[ -z $(jobs -r) ]]; then
			echo 'the Docker engine did not start:' >&2
			tail "$engine/log" >&2
			return 1
		fi
		sleep 0.2
	done
}

# A failure to tidy up does not change the script's exit status.
stop_engine() {
	set +e
	"${admin[@]}" kill "$(<"$engine/pid")"
	wait "$engine_job"
	# With a container on the host's network, the engine leaves this mounted.
	"${admin[@]}" umount "$engine/exec/netns/default"
	"${admin[@]}" rm -rf --one-file-system "$engine"
} >/dev/null 2>&1
