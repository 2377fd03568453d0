package vscode

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"

	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/scenarios"
)

// install is a code-server on this machine.
type install struct{ node, entry, version string }

// findInstall looks where the integration of the same name finds VS Code's scripts.
func findInstall() (install, error) {
	integration, err := scenarios.NewCatalog().Integrations.Get(Name)
	if err != nil {
		return install{}, err
	}
	scripts, err := launch.Find(*integration.Common(), Name)
	if err != nil {
		return install{}, err
	}
	for root := scripts.Path; root != filepath.Dir(root); root = filepath.Dir(root) {
		entry := filepath.Join(root, "out", "node", "entry.js")
		if _, err := os.Stat(entry); err != nil {
			continue
		}
		// Its native modules fit one Node: a release's own, then conda's, then the one that npm ran on.
		for _, node := range []string{filepath.Join(root, "lib", "node"), filepath.Join(root, "..", "..", "bin", "node"), "node"} {
			if node, err := exec.LookPath(node); err == nil {
				return install{node, entry, scripts.Version}, nil
			}
		}
		return install{}, fmt.Errorf("the code-server in %s needs node, and there is none beside it or on PATH", root)
	}
	return install{}, fmt.Errorf("--client vscode needs code-server, and %s belongs to a desktop VS Code: "+
		"name one in SHELLAC_VSCODE (conda-forge's package is code-server)", scripts.Path)
}

//go:embed extension
var extension embed.FS

// settings keep the editor quiet and offline. None changes how it runs a command.
const settings = `{
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "workbench.enableExperiments": false,
  "workbench.startupEditor": "none",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "terminal.integrated.enablePersistentSessions": false,
  "terminal.integrated.showExitAlert": false
}`

// furnish writes the editor's own folders under dir.
func furnish(dir string) error {
	files, err := fs.Sub(extension, "extension")
	if err != nil {
		return err
	}
	name := "unknown"
	if account, err := user.Current(); err == nil {
		name = account.Username
	}
	own := filepath.Join(dir, "data", "User")
	return errors.Join(
		os.CopyFS(filepath.Join(dir, "extensions", "shellac.client-1.0.0"), files),
		os.MkdirAll(own, 0o700), os.WriteFile(filepath.Join(own, "settings.json"), []byte(settings), 0o600),
		os.WriteFile(filepath.Join(dir, "config.yaml"), []byte("auth: password\n"), 0o600),
		os.Mkdir(filepath.Join(dir, "workspace"), 0o700),
		// VS Code injects nothing into the zsh for which it has to make this folder.
		os.Mkdir(filepath.Join(dir, name+"-code-server-zsh"), 0o700),
	)
}
