package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// renameio has no Windows side, as a rename there is not promised to be atomic.
// It still keeps a failed write from touching the earlier file.
func replace(path string, fill func(io.Writer) error) error {
	f, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := errors.Join(fill(f), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
