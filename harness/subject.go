package harness

import (
	"fmt"

	"github.com/shellac-harness/shellac/replayer"
)

// openParser returns the parser that --parser names, and what ends it.
func openParser(o Options) (_ replayer.Parser, release func(), _ error) {
	if p := replayer.Builtin(o.Parser); p == replayer.Reference || p == replayer.Naive {
		return p, func() {}, nil
	}
	return nil, nil, fmt.Errorf("--parser %q: use reference or naive", o.Parser)
}

// subjectFlags are the flags that pick a run's subject, and its list of known
// failures, again.
func (o Options) subjectFlags() (flags []string) {
	if o.Parser != string(replayer.Reference) {
		flags = append(flags, "--parser", o.Parser)
	}
	if o.Known != defaultKnown {
		flags = append(flags, "--known", o.Known)
	}
	return flags
}
