package containers

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/recorder/scratch"
)

// This file lends a build what it takes to reach the package registries as the
// host does, behind a company's proxy, mirror or certificate authority.

const micromambaImage = "mambaorg/micromamba:latest"

// hostEnv returns the variables that choose a proxy or a mirror.
func hostEnv() (env []string) {
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		switch lower := strings.ToLower(name); lower {
		case "http_proxy", "https_proxy", "all_proxy", "no_proxy":
			env = append(env, entry)
			if os.Getenv(lower) == "" { // apt reads only this spelling.
				env = append(env, lower+"="+value)
			}
		case "conda_channel_alias", "mamba_channel_alias", "npm_config_registry":
			env = append(env, entry)
		}
	}
	return env
}

// addHostSettings adds the host's certificates, conda settings and apt proxy.
func addHostSettings(ctx context.Context, a *archive) error {
	home, _ := os.UserHomeDir()
	var errs []error
	for name, places := range map[string][]string{
		"ca.crt":   {os.Getenv("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"},
		".condarc": {os.Getenv("CONDARC"), filepath.Join(home, ".condarc"), "/etc/conda/.condarc"},
		".mambarc": {os.Getenv("MAMBARC"), filepath.Join(home, ".mambarc")},
	} {
		if i := slices.IndexFunc(places, isFile); i >= 0 {
			errs = append(errs, a.copy(buildDir+"/"+name, places[i]))
		}
	}
	// A host without apt has no such setting.
	proxies, _ := exec.CommandContext(ctx, "apt-config", "dump", "--no-empty", "Acquire::http::Proxy", "Acquire::https::Proxy").Output()
	return errors.Join(append(errs, a.text(buildDir+"/apt.conf", string(proxies)))...)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// addMicromamba adds the installer of conda packages, if there are any: the
// host's where it would run, or else the one in its makers' image.
func (e *Engine) addMicromamba(ctx context.Context, a *archive, packages []string) (err error) {
	const name = buildDir + "/micromamba"
	if len(packages) == 0 {
		return nil
	}
	if path, err := exec.LookPath("micromamba"); err == nil && e.native() {
		return a.program(name, path)
	}
	image, err := e.have(ctx, micromambaImage)
	if err != nil {
		return fmt.Errorf("installing %s from conda-forge takes micromamba: put it on PATH, or let the engine reach Docker Hub (%w)", strings.Join(packages, ", "), err)
	}
	s, err := e.create(ctx, image.ID, "", noNetwork, "true")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	file, err := s.CopyFileFromContainer(ctx, "/bin/micromamba")
	if err != nil {
		return err
	}
	defer file.Close()
	program, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	return a.text(name, string(program))
}

// native reports whether the host's programs run in the engine's containers.
func (e *Engine) native() bool { return runtime.GOOS == "linux" && runtime.GOARCH == e.arch }

// addNpmPackages installs with the host's npm, which keeps its registry and
// tokens to itself. On a host without one, install.sh falls back on Debian's.
func (e *Engine) addNpmPackages(ctx context.Context, a *archive, packages []string) (err error) {
	if _, err := exec.LookPath("npm"); err != nil || len(packages) == 0 {
		return nil
	}
	e.say("installing from npm: %s", strings.Join(packages, " "))
	folder, err := scratch.New()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Remove()) }()
	prefix, log := filepath.Join(folder.Path, "npm"), new(tail)
	cmd := exec.CommandContext(ctx, "npm", append([]string{"install", "--global", "--prefix", prefix,
		"--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--os=linux"}, packages...)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), folder.Tag()), log, log
	if err := log.failure("npm", cmd.Run()); err != nil {
		return err
	}
	return a.copy(buildDir+"/node_modules", filepath.Join(prefix, "lib", "node_modules"))
}
