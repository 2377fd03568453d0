package golden

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/cast"
)

// CorpusPrefix starts the name of a built-in recording, wherever a path may stand.
const CorpusPrefix = "corpus:"

// Stored is a recording on disk or in the built-in corpus.
type Stored struct {
	Path    string
	Builtin bool
}

// Named returns the recording that a path, or [CorpusPrefix] and a name, stands for.
func Named(name string) Stored {
	path, builtin := strings.CutPrefix(name, CorpusPrefix)
	return Stored{Path: path, Builtin: builtin}
}

// Name is the inverse of [Named].
func (s Stored) Name() string {
	if s.Builtin {
		return CorpusPrefix + s.Path
	}
	return s.Path
}

// Open reads the recording's header.
func (s Stored) Open() (*cast.Recording, error) {
	if s.Builtin {
		return cast.OpenFS(Corpus(), s.Path)
	}
	return cast.Open(s.Path)
}

// Golden reads the recording's golden. If there is none, the error is [fs.ErrNotExist].
func (s Stored) Golden() (File, error) {
	read := os.ReadFile
	if s.Builtin {
		read = func(name string) ([]byte, error) { return fs.ReadFile(Corpus(), name) }
	}
	data, err := read(Path(s.Path))
	if err != nil {
		return "", err
	}
	file, err := Parse(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", Path(s.Path), err)
	}
	return file, nil
}

// Find lists the recordings that paths name: files, folders, and built-in
// recordings whose names start alike. No path means the whole corpus. It also
// lists the goldens in those folders that have no recording.
func Find(paths ...string) (found []Stored, stale []string, _ error) {
	if len(paths) == 0 {
		paths = []string{CorpusPrefix}
	}
	seen := map[Stored]bool{}
	for _, path := range paths {
		root := Named(path)
		recordings, goldens, err := root.list()
		if err != nil {
			return nil, nil, err
		}
		if len(recordings) == 0 {
			return nil, nil, fmt.Errorf("%s holds no recording (a .cast file)", path)
		}
		wanted := map[string]bool{}
		for _, file := range recordings {
			if s := (Stored{filepath.Clean(file), root.Builtin}); !seen[s] {
				found, seen[s] = append(found, s), true
			}
			wanted[Path(file)] = true
		}
		stale = append(stale, slices.DeleteFunc(goldens, func(file string) bool { return wanted[file] })...)
	}
	return found, stale, nil
}

func (s Stored) list() (recordings, goldens []string, err error) {
	if s.Builtin {
		recordings, err = fs.Glob(Corpus(), "*.cast")
		return slices.DeleteFunc(recordings, func(name string) bool { return !strings.HasPrefix(name, s.Path) }), nil, err
	}
	if info, err := os.Stat(s.Path); err != nil || !info.IsDir() {
		return []string{s.Path}, nil, err
	}
	err = fs.WalkDir(os.DirFS(s.Path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", s.Path, err)
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir():
		case filepath.Ext(name) == ".cast":
			recordings = append(recordings, filepath.Join(s.Path, name))
		case filepath.Ext(name) == ".golden":
			goldens = append(goldens, filepath.Join(s.Path, name))
		}
		return nil
	})
	return recordings, goldens, err
}
