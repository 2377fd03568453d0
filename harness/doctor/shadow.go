package doctor

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// What is copied of a home. Past it, folders are links.
const (
	maxFileBytes = 2 << 20
	maxCopyBytes = 256 << 20
	maxEntries   = 30_000
)

// linked lists folders that hold what package managers have installed.
var linked = strings.Fields("node_modules site-packages versions toolchains registry pkg pkgs envs installs candidates go-build")

// A shadow is a copy of what a shell may read or write of a person's home, so
// that their start-up files can be run and changed at no cost to them. Each copy
// is at its own path, under root.
//
// In the home and in the XDG folders, only the folders that a start-up file names
// are copied. The others are links, or are left out if they hold only state.
type shadow struct {
	root, home string
	// whole lists the home and the other folders that were asked for, and moved matches their paths.
	whole []string
	moved *regexp.Regexp
	// scripts holds each copied file that may be shell code, by its real path.
	scripts map[string]*script
	// named holds the words of the scripts, and waiting the folders that none has named yet.
	named   map[string]bool
	waiting []string
	queue   []string

	entries, bytes int64
}

// newShadow copies home, and other folders that hold start-up files.
func newShadow(root, home string, others, names []string) (*shadow, error) {
	s := &shadow{root: root, home: home, scripts: map[string]*script{}, named: map[string]bool{}, queue: []string{home}}
	for _, name := range names {
		s.named[strings.ToLower(strings.TrimPrefix(name, "."))] = true
	}
	quoted := []string{regexp.QuoteMeta(home)}
	for _, dir := range others {
		if !within(dir, home) && !within(home, dir) && !slices.Contains(s.queue, dir) {
			s.queue, quoted = append(s.queue, dir), append(quoted, regexp.QuoteMeta(dir))
		}
	}
	s.whole = slices.Clone(s.queue)
	s.moved = regexp.MustCompile(`(^|[^\w/.~}-]|:-)(` + strings.Join(quoted, "|") + `)($|[^\w.-])`)
	for len(s.queue) > 0 {
		for ; len(s.queue) > 0; s.queue = s.queue[1:] {
			if err := s.copyFolder(s.queue[0]); err != nil {
				return nil, err
			}
		}
		s.waiting = slices.DeleteFunc(s.waiting, func(dir string) bool {
			named := s.named[strings.ToLower(strings.TrimPrefix(filepath.Base(dir), "."))]
			if named {
				s.queue = append(s.queue, dir)
			}
			return named
		})
	}
	for _, dir := range s.waiting {
		s.link(dir)
	}
	return s, nil
}

func within(path, dir string) bool { return path == dir || strings.HasPrefix(path, dir+"/") }

func (s *shadow) path(real string) string { return filepath.Join(s.root, real) }

// relocate points the paths in text at the copies.
func (s *shadow) relocate(text string) string {
	if !slices.ContainsFunc(s.whole, func(dir string) bool { return strings.Contains(text, dir) }) {
		return text
	}
	return s.moved.ReplaceAllString(text, "${1}"+strings.ReplaceAll(s.root, "$", "$$")+"${2}${3}")
}

// isHub reports whether a folder holds those of many programs.
func (s *shadow) isHub(dir string) bool {
	return slices.Contains([]string{"", "/.config", "/.cache", "/.local", "/.local/share", "/.local/state"}, strings.TrimPrefix(dir, s.home))
}

// link stands in for what is not copied. State and repositories get none, as a write would reach them.
func (s *shadow) link(real string) {
	if !within(real, s.home+"/.cache") && !within(real, s.home+"/.local/state") && !inRepository(real) {
		_ = os.Symlink(real, s.path(real)) // What cannot be linked is missing, as if it could not be read.
	}
}

func (s *shadow) copyFolder(dir string) error {
	if s.entries > maxEntries && !s.isHub(dir) {
		s.link(dir)
		return nil
	}
	if err := os.MkdirAll(s.path(dir), 0o700); err != nil {
		return err
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		s.entries++
		if err := s.copyEntry(filepath.Join(dir, entry.Name()), entry.Type()&fs.ModeSymlink != 0); err != nil {
			return err
		}
	}
	return nil
}

func (s *shadow) copyEntry(real string, isLink bool) error {
	name := filepath.Base(real)
	info, err := os.Stat(real)
	if err != nil || within(s.root, real) {
		return nil
	}
	// A link stays one, since scripts find their folder by following it.
	if target, _ := filepath.EvalSymlinks(real); isLink && within(target, s.home) {
		for part := range strings.SplitSeq(strings.ToLower(strings.TrimPrefix(target, s.home)), "/") {
			s.named[strings.TrimPrefix(part, ".")] = true
		}
		return os.Symlink(s.path(target), s.path(real))
	}
	switch {
	case info.IsDir() && slices.Contains(linked, name), isKeyFolder(filepath.Dir(real)) && !isNote(real, info):
		s.link(real)
	case info.IsDir() && name == "objects" && inRepository(real):
		return s.borrowObjects(real)
	case info.IsDir() && (name == ".git" || isKeyFolder(real)):
		s.queue = append(s.queue, real)
	case info.IsDir() && s.isHub(filepath.Dir(real)) && !s.isHub(real):
		s.waiting = append(s.waiting, real)
	case info.IsDir():
		s.queue = append(s.queue, real)
	case !info.Mode().IsRegular(), isHistory(name):
	case info.Size() <= maxFileBytes && s.bytes < maxCopyBytes:
		s.bytes += info.Size()
		return s.copyFile(real, info)
	case info.Mode()&0o111 != 0:
		s.link(real)
	}
	return nil
}

func isHistory(name string) bool {
	return strings.HasSuffix(name, "_history") || strings.HasSuffix(name, "history.txt") || name == ".histfile" || name == ".zhistory"
}

func (s *shadow) copyFile(real string, info fs.FileInfo) error {
	data, err := os.ReadFile(real)
	if err != nil {
		return nil
	}
	if mayBeScript(real, data) {
		text := s.relocate(string(data))
		s.scripts[real], data = &script{real: real, copy: s.path(real), text: text}, []byte(text)
		// A framework's plugins name every program there is.
		if strings.Count(strings.TrimPrefix(real, s.home), "/") <= 4 && !strings.Contains(real, "/plugins/") && !inRepository(real) {
			for word := range strings.FieldsFuncSeq(strings.ToLower(text), isSeparator) {
				s.named[strings.TrimPrefix(word, ".")] = true
			}
		}
	}
	if err := os.WriteFile(s.path(real), data, info.Mode().Perm()|0o600); err != nil {
		return err
	}
	// zsh reads a compiled file in place of a script that is no newer.
	return os.Chtimes(s.path(real), info.ModTime(), info.ModTime())
}

func isSeparator(r rune) bool { return r <= ' ' || strings.ContainsRune(`/\"'$(){}[];:=,|&<>*~`, r) }

func mayBeScript(path string, data []byte) bool {
	name := strings.TrimPrefix(filepath.Base(path), ".")
	data = data[:min(len(data), 4096)]
	other := []string{".md", ".txt", ".json", ".html", ".js", ".ts", ".py", ".go", ".c", ".h", ".rb", ".log", ".xml", ".svg", ".lock", ".yml", ".yaml"}
	return bytes.IndexByte(data, 0) < 0 && !slices.Contains(other, filepath.Ext(name)) && !strings.HasPrefix(name, "zcompdump")
}

// adopt copies a script from outside the home, and returns it.
func (s *shadow) adopt(real string) *script {
	if info, err := os.Stat(real); s.scripts[real] == nil && err == nil && info.Mode().IsRegular() && info.Size() <= maxFileBytes {
		// Under a link, the copy's path would be the original's.
		if dir := filepath.Dir(s.path(real)); !within(real, s.home) && os.MkdirAll(dir, 0o700) == nil && s.owns(dir) {
			_ = s.copyFile(real, info)
		}
	}
	return s.scripts[real]
}

func (s *shadow) owns(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	return err == nil && within(target, s.root)
}

// find returns the scripts whose copies a pattern matches, through any links.
func (s *shadow) find(pattern string) (found []*script) {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		target, _ := filepath.EvalSymlinks(path)
		if script := s.scripts[strings.TrimPrefix(target, s.root)]; script != nil && s.owns(path) {
			found = append(found, script)
		}
	}
	return found
}
