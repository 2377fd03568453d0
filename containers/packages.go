package containers

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/scenarios"
)

// Packages is the set of what an image has to hold. Each is KIND:NAME, where
// the kind is apt, conda, npm, or program for one that a scenario needs.
type Packages map[string]bool

// Add puts in what a job needs.
func (p Packages) Add(job recorder.Job) {
	for _, d := range job.Cell.Definitions() {
		for _, need := range d.Needs {
			if name := packageOf(need); name != "" {
				p[name] = true
			}
		}
	}
	for _, program := range job.Plan.Needs {
		// No package is named after a path; the recorder will look for it all the same.
		if name := "program:" + program; wellFormed().MatchString(name) {
			p[name] = true
		}
	}
}

func packageOf(need scenarios.Need) string {
	switch {
	case need.Apt != "":
		return "apt:" + need.Apt
	case need.Conda != "":
		return "conda:" + need.Conda
	case need.Npm != "":
		return "npm:" + need.Npm
	}
	return ""
}

// wellFormed admits a name with a version, and nothing that an installer would
// take for an option, a path or an address.
var wellFormed = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(apt:\w[\w.+~:=-]*|program:\w[\w.+-]*|conda:\w[\w.+=<>!*,-]*|npm:(@[\w.-]+/)?\w[\w.-]*(@[\w.^~+-]+)?)$`)
})

func (p Packages) sorted() ([]string, error) {
	names := slices.Sorted(maps.Keys(p))
	for _, name := range names {
		if !wellFormed().MatchString(name) {
			kind, name, _ := strings.Cut(name, ":")
			return nil, fmt.Errorf("%s: %q is not the name of one package: give each package a need of its own", kind, name)
		}
	}
	return names, nil
}

// ofKind returns the names of the packages of one kind.
func ofKind(packages []string, kind string) (names []string) {
	for _, p := range packages {
		if name, ok := strings.CutPrefix(p, kind+":"); ok {
			names = append(names, name)
		}
	}
	return names
}

// condaPrefix is where install.sh puts a conda package. Each has its own
// prefix, off PATH, so that a cell runs alike whatever else its image holds.
func condaPrefix(spec string) string { return "/opt/conda/" + spec }

// inConda returns a need that looks in its conda package and, if alsoElsewhere
// is set, after that in its usual places.
func inConda(need scenarios.Need, alsoElsewhere bool) scenarios.Need {
	under := func(dir string, names []string) (paths []string) {
		for _, name := range names {
			paths = append(paths, path.Join(dir, name))
		}
		if alsoElsewhere {
			paths = append(paths, names...)
		}
		return paths
	}
	prefix := condaPrefix(need.Conda)
	need.Program, need.Path = under(prefix+"/programs", need.Program), under(prefix, need.Path)
	return need
}
