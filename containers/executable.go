package containers

import (
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/shellac-harness/shellac/recorder/scratch"
)

const (
	module = "github.com/shellac-harness/shellac"
	// ServeCommand is the argument at which shellac runs [wire.Serve].
	ServeCommand = "serve-recorder"

	// ourDir holds all that is copied into a running container.
	ourDir       = "/shellac"
	recorderPath = ourDir + "/shellac"
	librariesDir = ourDir + "/lib"
)

// executable is a recorder that runs in a container.
type executable struct {
	argv []string
	// files holds the host's path of each file, by its path in the container.
	files map[string]string
}

func standalone(file string) executable {
	return executable{argv: []string{recorderPath, ServeCommand}, files: map[string]string{recorderPath: file}}
}

// recorderFor finds a recorder for Linux on an architecture: this very program,
// the one beside it in a release archive, or one that it builds in folder.
func (e *Engine) recorderFor(ctx context.Context, arch string, folder *scratch.Folder) (executable, error) {
	// A test of cmd/shellac is shellac too, but any other program that imports us is not.
	info, ok := debug.ReadBuildInfo()
	if ok && strings.TrimSuffix(info.Path, ".test") == module+"/cmd/shellac" && runtime.GOOS == "linux" && runtime.GOARCH == arch {
		return self()
	}
	name := "shellac-recorder-linux-" + arch
	if own, err := os.Executable(); err == nil {
		own, _ = filepath.EvalSymlinks(own)
		if beside := filepath.Join(filepath.Dir(own), name); isFile(beside) {
			return standalone(beside), nil
		}
	}
	e.say("compiling the recorder for linux/%s", arch)
	built := filepath.Join(folder.Path, name)
	if err := compile(ctx, arch, built, info); err != nil {
		return executable{}, fmt.Errorf("a container needs the recorder for linux/%s: put %s from the release archive beside shellac, or let Go build it: %w", arch, name, err)
	}
	return standalone(built), nil
}

// self returns this program. Where gcc is installed, `go install` links it to
// the host's C library, which an image may lack or have too old; so it takes
// along the loader and the libraries that it is running with.
func self() (executable, error) {
	const running = "/proc/self/exe" // It opens even if the file has been replaced.
	x := standalone(running)
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		return x, err
	}
	for line := range strings.Lines(string(maps)) {
		_, file, _ := strings.Cut(strings.TrimSpace(line), " /")
		soname := sonameOf("/" + file)
		inside := path.Join(librariesDir, soname)
		if soname == "" || x.files[inside] != "" {
			continue
		}
		x.files[inside] = "/" + file
		// musl's library is its own loader.
		if strings.HasPrefix(soname, "ld") || strings.HasPrefix(path.Base(file), "ld-musl") {
			x.argv = append([]string{inside, "--library-path", librariesDir}, x.argv...)
		}
	}
	return x, nil
}

func sonameOf(library string) string {
	file, err := elf.Open(library)
	if err != nil {
		return ""
	}
	defer file.Close()
	names, _ := file.DynString(elf.DT_SONAME)
	return strings.Join(names, "")
}

func compile(ctx context.Context, arch, out string, info *debug.BuildInfo) error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("go is not on PATH")
	}
	source, err := sourceDir(ctx, info)
	if err != nil {
		return err
	}
	log := new(tail)
	cmd := exec.CommandContext(ctx, "go", "build", "-C", source, "-buildvcs=false", "-trimpath", "-ldflags=-s -w", "-o", out, "./containers/shellac-recorder")
	cmd.Env = append(os.Environ(), "GOOS=linux", "GOARCH="+arch, "CGO_ENABLED=0", "GOFLAGS=", "GOWORK=off", "GOTMPDIR="+filepath.Dir(out))
	cmd.Stderr = log
	return log.failure("go build", cmd.Run())
}

// sourceDir finds this module's source: where it was compiled from, or else by its version.
func sourceDir(ctx context.Context, info *debug.BuildInfo) (string, error) {
	_, file, _, _ := runtime.Caller(0)
	if root := filepath.Dir(filepath.Dir(file)); filepath.IsAbs(root) && isFile(filepath.Join(root, "go.mod")) {
		return root, nil
	}
	// In a checkout, or in a module that requires this one, go knows the folder.
	if dir, _ := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module).Output(); len(dir) > 1 {
		return strings.TrimSpace(string(dir)), nil
	}
	if info == nil || info.Main.Path != module || info.Main.Version == "(devel)" {
		return "", errors.New("its source is not here: run shellac in its checkout")
	}
	version := module + "@" + info.Main.Version
	if out, err := exec.CommandContext(ctx, "go", "mod", "download", version).CombinedOutput(); err != nil {
		return "", fmt.Errorf("its source is not here: run shellac in its checkout (%s)", strings.TrimSpace(string(out)))
	}
	dir, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", version).Output()
	return strings.TrimSpace(string(dir)), err
}
