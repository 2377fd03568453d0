// Package starter writes a project's first suite, settings and workflow.
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/shellac-harness/shellac/scenarios"
)

//go:embed all:files
var files embed.FS

// Write puts the starter files in dir, and says so of each. It leaves alone any that is there.
func Write(dir string, log io.Writer) error {
	put := func(name string, data []byte) error {
		name = filepath.Join(dir, name)
		err := create(name, data)
		if errors.Is(err, fs.ErrExist) {
			_, err = fmt.Fprintln(log, "kept ", name, "as it is")
		} else if err == nil {
			_, err = fmt.Fprintln(log, "wrote", name)
		}
		return err
	}
	err := fs.WalkDir(files, "files", func(name string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() {
			return nil
		}
		data, _ := files.ReadFile(name)
		return put(name[len("files/"):], data)
	})
	if err != nil {
		return err
	}
	return put("shell-tests/scenario.schema.json", []byte(scenarios.Schema))
}

func create(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %s", name, err.Error())
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(name)
	}
	return err
}
