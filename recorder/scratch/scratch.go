// Package scratch makes temporary folders that do not outlive their run, even
// one that is killed: the next run clears what a dead one left.
package scratch

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"github.com/shellac-harness/shellac/recorder/process"
)

const (
	prefix = "shellac-"
	// The owner holds a lock on this file for as long as it lives.
	lockFile = ".shellac-lock"
	// This file is made once the lock is held, so that a folder that is just
	// being set up is not taken for a dead one.
	ownedFile = ".shellac-owned"
)

// Folder is a private temporary folder.
type Folder struct {
	// Path is absolute, and has no symbolic link in it.
	Path   string
	lock   *flock.Flock
	tagged bool
}

var sweepOnce = sync.OnceFunc(Sweep)

// New makes a folder. The first call also clears those of dead runs.
func New() (*Folder, error) {
	sweepOnce()
	f, err := create()
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch folder (TMPDIR says where): %w", err)
	}
	return f, nil
}

func create() (*Folder, error) {
	root, err := root()
	if err != nil {
		return nil, err
	}
	// Every name has one length, so that a line that shows it always wraps alike.
	f := &Folder{Path: filepath.Join(root, prefix+strings.ToLower(rand.Text()[:10]))}
	if err := os.Mkdir(f.Path, 0o700); err != nil {
		return nil, err
	}
	f.lock = flock.New(filepath.Join(f.Path, lockFile))
	if err = f.lock.Lock(); err == nil {
		err = os.WriteFile(filepath.Join(f.Path, ownedFile), nil, 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, f.Remove())
	}
	return f, nil
}

func root() (string, error) {
	dir, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// Tag returns an environment entry that ties a process, and all that it
// starts, to the folder: removing the folder ends them.
func (f *Folder) Tag() string {
	f.tagged = true
	return "SHELLAC_SCRATCH=" + f.Path
}

// EndProcesses ends those that carry the folder's tag.
func (f *Folder) EndProcesses() {
	if f.tagged {
		process.EndTagged(f.Tag())
	}
}

// Remove ends the processes that carry the folder's tag, and deletes it.
func (f *Folder) Remove() error {
	f.EndProcesses()
	_ = f.lock.Close() // Windows cannot delete an open file.
	if os.RemoveAll(f.Path) == nil {
		return nil
	}
	// A command may have left folders that their owner cannot write or enter.
	_ = filepath.WalkDir(f.Path, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(f.Path)
}

// Sweep removes this user's folders whose run has died, with their processes.
func Sweep() {
	root, err := root()
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) || !entry.IsDir() {
			continue
		}
		path := filepath.Join(root, entry.Name())
		if info, err := os.Lstat(filepath.Join(path, ownedFile)); err != nil || !ours(info) {
			continue
		}
		f := &Folder{Path: path, tagged: true, lock: flock.New(filepath.Join(path, lockFile), flock.SetFlag(os.O_RDONLY))}
		if dead, _ := f.lock.TryLock(); dead {
			_ = f.Remove()
		}
	}
}
