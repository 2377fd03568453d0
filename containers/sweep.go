package containers

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"
)

// ownerLabel holds the process that made a container, as MACHINE:PID.
const ownerLabel = "shellac.owner"

func owner() string { return fmt.Sprintf("%s:%d", machine(), os.Getpid()) }

// machine names the set of processes among which a pid means something. Several
// machines may share an engine, and several containers a host name.
func machine() string {
	name, _ := os.Hostname()
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	namespace, _ := os.Readlink("/proc/self/ns/pid")
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(id, name, namespace)))
}

// sweep removes the containers of dead runs. One that has started removes
// itself, so these are from runs that were killed in the moment before.
func (e *Engine) sweep(ctx context.Context) {
	list, _ := e.api.ContainerList(ctx, client.ContainerListOptions{All: true, Filters: client.Filters{}.Add("label", ownerLabel)})
	for _, c := range list.Items {
		if abandoned(c) {
			_ = e.remove(ctx, c.ID)
		}
	}
}

func abandoned(c container.Summary) bool {
	where, number, _ := strings.Cut(c.Labels[ownerLabel], ":")
	pid, err := strconv.Atoi(number)
	switch {
	case err != nil: // A person has started it from one of our images.
		return false
	case where == machine() && !alive(pid):
		return true
	}
	// No live run, wherever it is, takes this long to start its container.
	stopped := c.State == container.StateCreated || c.State == container.StateExited || c.State == container.StateDead
	return stopped && time.Since(time.Unix(c.Created, 0)) > time.Hour
}

func alive(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
