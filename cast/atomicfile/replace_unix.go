//go:build !windows

package atomicfile

import (
	"io"

	"github.com/google/renameio/v2"
)

func replace(path string, fill func(io.Writer) error) error {
	f, err := renameio.NewPendingFile(path, renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { _ = f.Cleanup() }()
	if err := fill(f); err != nil {
		return err
	}
	return f.CloseAtomicallyReplace()
}
