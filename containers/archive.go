package containers

import (
	"archive/tar"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxCopy is the most that one copy may put into a container.
const maxCopy = 1 << 30

// archive is a stream of files for a container. All belong to root, and anyone
// may read them: the container's user is not the one who owns them here.
type archive struct {
	tar  *tar.Writer
	size int64
}

func writeArchive(w io.Writer, fill func(*archive) error) error {
	a := &archive{tar: tar.NewWriter(w)}
	if err := fill(a); err != nil {
		return err
	}
	return a.tar.Close()
}

func (a *archive) add(header tar.Header, content io.Reader) error {
	header.Name = strings.TrimPrefix(header.Name, "/")
	if err := a.tar.WriteHeader(&header); err != nil || content == nil {
		return err
	}
	_, err := io.CopyN(a.tar, content, header.Size)
	return err
}

// text adds an executable file.
func (a *archive) text(name, text string) error {
	return a.add(tar.Header{Name: name, Mode: 0o755, Size: int64(len(text))}, strings.NewReader(text))
}

// copy adds the host's file or folder under a new name.
func (a *archive) copy(name, from string) error { return a.walk(name, from, nil) }

// walk follows links, whose targets the container would lack. above holds the
// folders that it is in, to which a link may lead back.
func (a *archive) walk(name, from string, above []fs.FileInfo) error {
	info, err := os.Stat(from)
	switch {
	case os.IsNotExist(err) && len(above) > 0: // a dangling link
		return nil
	case err != nil:
		return err
	case info.Mode().IsRegular():
		return a.file(name, from, info, info.Mode()&0o111 != 0)
	case !info.IsDir() || slices.ContainsFunc(above, func(dir fs.FileInfo) bool { return os.SameFile(dir, info) }):
		return nil
	}
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	err = a.add(tar.Header{Name: name + "/", Typeflag: tar.TypeDir, Mode: 0o755, ModTime: info.ModTime()}, nil)
	for _, entry := range entries {
		if err == nil && entry.Name() != ".git" {
			err = a.walk(path.Join(name, entry.Name()), filepath.Join(from, entry.Name()), append(above, info))
		}
	}
	return err
}

// program adds a file as executable, whatever the host's file system says.
func (a *archive) program(name, from string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	return a.file(name, from, info, true)
}

func (a *archive) file(name, from string, info fs.FileInfo, executable bool) error {
	if a.size += info.Size(); a.size > maxCopy {
		return fmt.Errorf("with %s it is over %d MiB: put it in an image, and name that with --image", from, maxCopy>>20)
	}
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	// zsh uses a compiled .zwc only if it is newer than its source, so times are kept.
	header := tar.Header{Name: name, Mode: 0o644, Size: info.Size(), ModTime: info.ModTime()}
	if executable {
		header.Mode = 0o755
	}
	return a.add(header, file)
}
