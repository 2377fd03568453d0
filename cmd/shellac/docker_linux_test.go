package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
)

// inDocker is a run that has passed one case in its container, and is stuck in the next.
type inDocker struct {
	*job
	api *client.Client
	id  string
}

func newDockerProject(t *testing.T) (*project, *client.Client) {
	if err := engineReady(); err != nil {
		t.Skipf("needs a Docker engine: %v", err)
	}
	p := newProject(t, "")
	p.must(os.WriteFile(filepath.Join(p.dir, "stuck.yaml"), []byte("{timeout: 1h, steps: [{run: sleep 3600}]}"), 0o666))
	p.before = p.files()
	api, err := testcontainers.NewDockerClientWithOpts(t.Context())
	p.must(err)
	t.Cleanup(func() { _ = api.Close() })
	return p, api.Client
}

func startInDocker(p *project, api *client.Client, env ...string) inDocker {
	j := p.command("exec shellac run good.yaml stuck.yaml --on docker --json -j 1")
	j.Env, j.Stdout = append(j.Env, env...), nil
	out, err := j.StdoutPipe()
	p.must(err)
	p.must(j.Start())
	if line, _ := bufio.NewReader(out).ReadString('\n'); !strings.Contains(line, `"pass"`) {
		_ = j.Process.Kill()
		_ = j.Wait()
		p.Fatalf("the first case gave %q\n%s", line, &j.output)
	}
	ids := containersOf(j, api)
	if len(ids) != 1 {
		p.Fatalf("the run has the containers %v", ids)
	}
	return inDocker{j, api, ids[0]}
}

func containersOf(j *job, api *client.Client) (ids []string) {
	list, err := api.ContainerList(j.p.Context(), client.ContainerListOptions{All: true})
	j.p.must(err)
	for _, c := range list.Items {
		if strings.HasSuffix(c.Labels["shellac.owner"], fmt.Sprint(":", j.Process.Pid)) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func leftNothing(j *job, api *client.Client) {
	j.p.Helper()
	if ids := containersOf(j, api); len(ids) > 0 {
		j.p.Errorf("containers are left: %v", ids)
	}
	j.p.untouched()
}

// awaitRemoval waits for the engine to remove the container by itself.
func (r inDocker) awaitRemoval() {
	ctx, cancel := context.WithTimeout(r.p.Context(), 2*time.Minute)
	defer cancel()
	wait := r.api.ContainerWait(ctx, r.id, client.ContainerWaitOptions{Condition: container.WaitConditionRemoved})
	select {
	case <-wait.Result:
	case err := <-wait.Error:
		if !errdefs.IsNotFound(err) {
			r.p.Fatal(err)
		}
	}
}

func TestDockerLeavesNothingAtTheEndOfARun(t *testing.T) {
	p, api := newDockerProject(t)
	for _, end := range []struct {
		args, message string
		status        int
	}{{"", "1 pass", 0}, {"--integration none -o ../failures", "1 fail", 1}} {
		j := p.start("exec shellac run good.yaml --on docker " + end.args)
		j.ends(end.status, end.message)
		leftNothing(j, api)
	}
}

func TestDockerIsSealedAndGoneAfterASignal(t *testing.T) {
	r := startInDocker(newDockerProject(t))
	found, err := r.api.ContainerInspect(t.Context(), r.id, client.ContainerInspectOptions{})
	r.p.must(err)
	if c := found.Container; c.HostConfig.NetworkMode != "none" || len(c.Mounts) > 0 || c.Config.User != "dev" || c.Config.Tty {
		t.Errorf("network %s, mounts %v, user %q, terminal %v", c.HostConfig.NetworkMode, c.Mounts, c.Config.User, c.Config.Tty)
	}
	r.p.must(r.Process.Signal(syscall.SIGINT))
	r.ends(2, "stopped by a signal")
	leftNothing(r.job, r.api)
}

func TestDockerClearsAKilledRunAndNotALiveOne(t *testing.T) {
	p, api := newDockerProject(t)
	live, dead := startInDocker(p, api), startInDocker(p, api)
	p.must(dead.Process.Kill())
	dead.ends(-1, "")
	dead.awaitRemoval()
	p.start("shellac run good.yaml --on docker").ends(0, "1 pass")
	if len(containersOf(live.job, api)) != 1 {
		t.Error("the live run has lost its container")
	}
	p.must(live.Process.Signal(syscall.SIGTERM))
	live.ends(2, "stopped by a signal")
	leftNothing(live.job, api)
}

func TestDockerContainerThatDies(t *testing.T) {
	r := startInDocker(newDockerProject(t))
	_, err := r.api.ContainerKill(t.Context(), r.id, client.ContainerKillOptions{})
	r.p.must(err)
	r.ends(2, "the recorder in the container has died")
	leftNothing(r.job, r.api)
}

// The engine is shared, so its death is simulated: the run reaches it through a socket that is then cut.
func TestDockerEngineThatDies(t *testing.T) {
	p, api := newDockerProject(t)
	socket := filepath.Join(filepath.Dir(p.dir), "s")
	listener, err := net.Listen("unix", socket)
	p.must(err)
	alive, die := context.WithCancel(t.Context())
	defer die()
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := api.Dialer()(alive)
			if err != nil {
				return
			}
			context.AfterFunc(alive, func() { _, _ = near.Close(), far.Close() })
			go func() { _, _ = io.Copy(near, far) }()
			go func() { _, _ = io.Copy(far, near) }()
		}
	}()
	r := startInDocker(p, api, "DOCKER_HOST=unix://"+socket)
	p.must(listener.Close())
	die()
	r.ends(2, "has stopped answering")
	r.awaitRemoval()
	leftNothing(r.job, api)
}
