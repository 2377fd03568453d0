package containers

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"

	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/shelltest"
	"github.com/shellac-harness/shellac/scenarios"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// connect returns the engine, and the id of its default base.
func connect(t *testing.T) (*Engine, string) {
	e, err := Connect(t.Context())
	if err != nil {
		t.Skipf("needs a Docker engine: %v", err)
	}
	t.Cleanup(func() { _ = e.Close() })
	base, err := e.base(t.Context(), "")
	if err != nil {
		t.Skipf("needs a base image: %v", err)
	}
	return e, base
}

// This program is not shellac, so it compiles its recorder as one on a Mac does.
func TestAnImageThatIsNotOurs(t *testing.T) {
	e, base := connect(t)
	c, err := e.Start(t.Context(), Options{Image: base})
	must(t, err)
	defer func() { must(t, c.Close()) }()

	job := shelltest.Job(t, shelltest.Cell(t, "bash", "shellac", "plain"), `steps: [{run: echo "user $(id -u)"}]`)
	var recording bytes.Buffer
	_, err = c.Record(t.Context(), job, &recording)
	if must(t, err); !strings.Contains(recording.String(), "user 65534") {
		t.Errorf("the shell did not run as nobody:\n%s", &recording)
	}

	job.Cell.Shell.Needs = map[string]scenarios.Need{scenarios.ShellNeed: {Program: []string{"zsh"}, Apt: "zsh"}}
	err = c.Check(t.Context(), job.Cell)
	if _, missing := errors.AsType[*launch.MissingError](err); !missing || !strings.Contains(err.Error(), "in the container") {
		t.Errorf("a shell that the image lacks gave %v", err)
	}
}

func TestBuildAddsReusesAndRemoves(t *testing.T) {
	e, _ := connect(t)
	t.Setenv("no_proxy", os.Getenv("no_proxy")+",private.invalid")
	_, err := e.Build(t.Context(), "", Packages{"apt:bash": true})
	must(t, err)
	image, err := e.Build(t.Context(), "", Packages{"apt:bash": true, "program:tree": true})
	must(t, err)
	e.Progress = func(line string) { t.Errorf("an image that exists took work: %s", line) }
	again, err := e.Build(t.Context(), "", Packages{"program:tree": true})
	if must(t, err); again.ID != image.ID {
		t.Errorf("%s is not %s", again.ID, image.ID)
	}

	s, err := e.create(t.Context(), image.ID, "", noNetwork, "cat")
	must(t, err)
	must(t, s.Start(t.Context()))
	var out bytes.Buffer
	err = s.run(t.Context(), []string{"sh", "-c", "tree --version && ! env | grep private.invalid && ! test -e " + buildDir}, nil, &out)
	if must(t, s.Close()); err != nil {
		t.Errorf("the image lacks its program, or keeps the host's settings: %v\n%s", err, &out)
	}

	must(t, e.Remove(t.Context(), image))
	images, err := e.Images(t.Context())
	if must(t, err); slices.ContainsFunc(images, func(other Image) bool { return other.ID == image.ID }) {
		t.Errorf("%s is still listed", image.Name)
	}
}

// A run that is killed between creating its container and starting it leaves one behind.
func TestSweepTakesOnlyADeadRunsContainer(t *testing.T) {
	e, base := connect(t)
	ended := exec.Command("true")
	must(t, ended.Run())
	ids := map[string]string{}
	dead := fmt.Sprint(machine(), ":", ended.Process.Pid)
	for _, label := range []string{dead, owner(), fmt.Sprint("elsewhere:", ended.Process.Pid), ""} {
		made, err := e.api.ContainerCreate(t.Context(), client.ContainerCreateOptions{
			Config: &container.Config{Image: base, Cmd: []string{"true"}, Labels: map[string]string{ownerLabel: label}},
		})
		must(t, err)
		defer func() { must(t, e.remove(t.Context(), made.ID)) }()
		ids[label] = made.ID
	}
	connect(t)
	for label, id := range ids {
		if _, err := e.api.ContainerInspect(t.Context(), id, client.ContainerInspectOptions{}); (err != nil) != (label == dead) {
			t.Errorf("the container of %q: %v", label, err)
		}
	}
}

func TestACopyFollowsLinksAndIsReadableByAll(t *testing.T) {
	dir := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(dir, ".git"), 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "private"), []byte("text"), 0o600))
	for name, target := range map[string]string{"link": "private", "loop": ".", "dangling": "nowhere"} {
		must(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	var stream bytes.Buffer
	must(t, writeArchive(&stream, func(a *archive) error { return a.copy("/to", dir) }))
	var got []string
	for r := tar.NewReader(&stream); ; {
		header, err := r.Next()
		if err == io.EOF {
			break
		}
		must(t, err)
		got = append(got, fmt.Sprintf("%s %o %d", header.Name, header.Mode, header.Size))
	}
	if want := []string{"to/ 755 0", "to/link 644 4", "to/private 644 4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPackageIsOneName(t *testing.T) {
	for name, good := range map[string]bool{
		"apt:g++": true, "apt:fish=3.6.0-3.1+deb12u1": true, "conda:fish>=4,<5": true, "npm:@scope/name@^1.2": true,
		"apt:--purge": false, "apt:a b": false, "conda:../x": false, "conda:other::fish": false, "npm:./folder": false,
	} {
		if _, err := (Packages{name: true}).sorted(); (err == nil) != good {
			t.Errorf("%s: %v", name, err)
		}
	}
}
