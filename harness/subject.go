package harness

import (
	"fmt"
	"time"

	"github.com/shellac-harness/shellac/replayer"
	"github.com/shellac-harness/shellac/replayer/protocol"
)

// openParser returns the parser that --parser names, and what ends it.
func openParser(o Options) (_ replayer.Parser, release func(), _ error) {
	if o.Test.Parser != nil {
		return o.Test.Parser, func() {}, nil
	}
	if p := replayer.Builtin(o.Parser); p == replayer.Reference || p == replayer.Naive {
		return p, func() {}, nil
	}
	if o.ParserTimeout <= 0 {
		return nil, nil, fmt.Errorf("--parser-timeout %s: it must be above 0", time.Duration(o.ParserTimeout))
	}
	p, err := protocol.NewCommand(o.Parser, time.Duration(o.ParserTimeout))
	if err != nil {
		return nil, nil, fmt.Errorf("%w; --parser takes reference, naive or a command", err)
	}
	return p, p.Close, nil
}

// subjectFlags are the flags that pick a run's subject, and its list of known
// failures, again.
func (o Options) subjectFlags() (flags []string) {
	if o.Client != "" {
		flags = o.clientFlags()
	} else if o.Parser != string(replayer.Reference) || o.ParserNamed {
		flags = append(flags, "--parser", o.Parser)
	}
	if o.Known != defaultKnown {
		flags = append(flags, "--known", o.Known)
	}
	return flags
}
