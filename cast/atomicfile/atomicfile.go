// Package atomicfile writes recordings, goldens and reports whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Write makes the file at path, and its folder, from what fill writes. If
// anything fails, an earlier file of that name stays as it was.
func Write(path string, fill func(io.Writer) error) error {
	if err := write(path, fill); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// WriteFile is [Write] for contents that are at hand.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Move is [Write] for contents that are in a temporary file, which it may take
// away. That spares a copy where both are on one file system.
func Move(from *os.File, path string) error {
	old, err := os.Lstat(path)
	// It waits for the disk only where a power cut could cost an earlier file.
	plain := err != nil || old.Mode().IsRegular() && from.Chmod(old.Mode()) == nil && from.Sync() == nil
	if plain && os.MkdirAll(filepath.Dir(path), 0o777) == nil && os.Rename(from.Name(), path) == nil {
		return nil
	}
	return Write(path, func(w io.Writer) error {
		_, err := from.Seek(0, io.SeekStart)
		if err == nil {
			_, err = io.Copy(w, from)
		}
		return err
	})
}

// Check proves that [Write] can make the file at path, ahead of long work.
func Check(path string) error {
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", path)
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	return CheckFolder(filepath.Dir(path))
}

// CheckFolder makes a folder and proves that it takes files, ahead of long work.
func CheckFolder(dir string) error {
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		var probe *os.File
		if probe, err = os.CreateTemp(dir, ".probe"); err == nil {
			err = errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
	}
	if cause, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("cannot write in %s: %w", dir, cause.Err)
	}
	return err
}

func write(path string, fill func(io.Writer) error) error {
	// A device or a pipe, such as /dev/stdout, must be written and not replaced.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		defer f.Close()
		return fill(f)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return replace(path, fill)
}
