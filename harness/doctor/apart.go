package doctor

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// This file has the folders of a home that are neither copied whole nor linked,
// because start-up files write to them.

// inRepository reports whether a path is, or is in, git's own folder. A framework
// that updates itself would move the real repository on, and only the copy of its files.
func inRepository(path string) bool { return strings.Contains(path+"/", "/.git/") }

// borrowObjects gives the copy of a repository the real one's objects, to read.
func (s *shadow) borrowObjects(real string) error {
	info := filepath.Join(s.path(real), "info")
	if err := os.MkdirAll(info, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(info, "alternates"), []byte(real+"\n"), 0o600)
}

func isKeyFolder(dir string) bool {
	name := filepath.Base(dir)
	return name == ".ssh" || name == ".gnupg"
}

// isNote reports whether a file beside a person's keys is text and no key. Start-up
// files note an agent's address there, and a trial's agent does not outlive it.
func isNote(path string, info fs.FileInfo) bool {
	if !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && bytes.IndexByte(data, 0) < 0 && !bytes.Contains(data, []byte("PRIVATE KEY")) && !bytes.HasPrefix(data, []byte("PuTTY"))
}
