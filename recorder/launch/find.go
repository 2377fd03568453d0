package launch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shellac-harness/shellac/recorder/scratch"
	"github.com/shellac-harness/shellac/scenarios"
)

// MissingError says that a cell or a scenario cannot run here.
type MissingError struct {
	// Name is the shell, theme or integration that is missing. It is empty
	// where all are there but do not go together.
	Name string
	Why  string
}

func (e *MissingError) Error() string { return e.Why }

// finds caches what has been looked up, as asking a version starts a process.
var finds sync.Map

// Find locates one of a definition's needs on this machine. Its error is a
// [*MissingError].
func Find(d scenarios.Definition, name string) (scenarios.Found, error) {
	need := d.Needs[name]
	if need.Found != nil {
		return *need.Found, nil
	}
	places, from := places(need, d.File)
	once, _ := finds.LoadOrStore(fmt.Sprint(need, places), sync.OnceValues(func() (scenarios.Found, []string) {
		return firstFit(need, places)
	}))
	found, others := once.(func() (scenarios.Found, []string))()
	if found.Path != "" {
		return found, nil
	}
	why := fmt.Sprintf("%s is not installed: %s", d.Name, from)
	if len(others) > 0 {
		why = fmt.Sprintf("%s is not installed: found only %s", d.Name, strings.Join(others, ", "))
	}
	if hint := cmp.Or(need.Hint, packageHint(need)); hint != "" {
		why += " (" + hint + ")"
	}
	return found, &MissingError{Name: d.Name, Why: why}
}

func packageHint(need scenarios.Need) string {
	switch {
	case need.Apt != "":
		return "Debian's package is " + need.Apt
	case need.Conda != "":
		return "conda-forge's package is " + need.Conda
	case need.Npm != "":
		return "npm's package is " + need.Npm
	}
	return ""
}

// places lists where a need may be, and says where that is for a message.
func places(need scenarios.Need, definedIn string) (paths []string, from string) {
	for _, name := range need.Env {
		if value := os.Getenv(name); value != "" {
			return []string{value}, fmt.Sprintf("it is not in %s, which %s names", value, name)
		}
	}
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	home, _ := os.UserHomeDir()
	for _, path := range slices.Concat(need.Program, need.Path) {
		isProgram := slices.Contains(need.Program, path)
		switch {
		case filepath.IsAbs(path):
			paths = append(paths, path)
		case strings.HasPrefix(path, "~/"):
			paths = append(paths, filepath.Join(home, path[2:]))
		case strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../"):
			paths = append(paths, filepath.Join(filepath.Dir(definedIn), path))
		default:
			for _, dir := range dirs {
				if !isProgram {
					paths = append(paths, filepath.Join(filepath.Dir(dir), path))
				} else if program, err := exec.LookPath(filepath.Join(dir, path)); err == nil {
					paths = append(paths, program)
				}
			}
		}
	}
	if len(need.Path) == 0 {
		return paths, "there is no " + strings.Join(need.Program, " or ") + " on PATH"
	}
	return paths, "there is no " + strings.Join(slices.Concat(need.Program, need.Path), " or ")
}

// firstFit also describes what it found and passed over.
func firstFit(need scenarios.Need, places []string) (_ scenarios.Found, others []string) {
	for _, path := range places {
		path, _ = filepath.Abs(path)
		if _, err := os.Stat(path); err != nil {
			continue
		}
		if len(need.Within) > 0 {
			if path = nearby(path, need.Within...); path == "" {
				continue
			}
		}
		version, err := versionOf(path, need.Version)
		if err != nil {
			others = append(others, fmt.Sprintf("%s, which does not run (%v)", path, err))
		} else if !strings.HasPrefix(version, need.Version.Prefix) {
			others = append(others, fmt.Sprintf("version %s at %s", version, path))
		} else {
			return scenarios.Found{Path: path, Version: version}, nil
		}
	}
	return scenarios.Found{}, others
}

// nearby returns the first of names that exists under path or one of its parents.
func nearby(path string, names ...string) string {
	path, _ = filepath.EvalSymlinks(path)
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		for _, name := range names {
			if _, err := os.Stat(filepath.Join(path, name)); err == nil {
				return filepath.Join(path, name)
			}
		}
	}
	return ""
}

func versionOf(path string, how scenarios.Version) (string, error) {
	if how.File != "" {
		path = nearby(path, how.File)
	}
	var text []byte
	var err error
	switch {
	case len(how.Args) > 0:
		if text, err = output(path, how.Args); err != nil {
			return "", err
		}
	case how.Match != "":
		text, _ = os.ReadFile(path)
	default:
		return digest(path), nil
	}
	re, err := regexp.Compile(cmp.Or(how.Match, `\d+(?:\.\d+)+`))
	if err != nil {
		return "", err
	}
	// A program that was built without its version says 0.0.0, as conda-forge's oh-my-posh does.
	if match := re.FindSubmatch(text); match != nil && string(match[0]) != "0.0.0" {
		return string(match[min(1, len(match)-1)]), nil
	}
	return digest(path), nil
}

// digest stands for the version of a file that states none.
func digest(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		return "unknown"
	}
	return fmt.Sprintf("sha256:%.6x", sha256.Sum256(data))
}

// output runs a program in a home of its own, where it may leave its caches.
func output(program string, args []string) ([]byte, error) {
	home, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer func() { _ = home.Remove() }()
	ctx, cancel := context.WithTimeout(context.Background(), scenarios.DefaultTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.WaitDelay = []string{"HOME=" + home.Path, "TMPDIR=" + home.Path, "PATH=" + os.Getenv("PATH")}, time.Second
	return cmd.Output()
}
