package judge

import (
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
)

// span is the part of a stream from the start of a step until the shell is idle.
type span struct {
	number int
	offset int64
	screen *vt.Terminal
	// steps holds its commands: none for a key, and more than one only where
	// they were typed ahead.
	steps []*step
	// statesOutput says that the text has to be rendered.
	statesOutput bool
	dialects     [2]dialect
	// sealed says that a command is running under the nonce, so that marks are
	// its output and not the shell's. forged says that there were such marks.
	sealed, forged bool
	// echo holds the text from the typed line to the first C.
	echo *vt.Capture
	// ahead says that output was shown before any C.
	ahead bool
}

// dialect is what the 633 marks, or the 133 marks, say of a span.
type dialect struct {
	used       bool
	executions []*execution
	// lines holds the text of each E.
	lines []parser.Mark
	open  *execution
}

// execution is a C and its D, either of which may be missing.
type execution struct {
	start, end *parser.Mark
	code       *int
	cwd        string
	output     string
	capture    *vt.Capture
	// prompt is the first prompt mark between C and D.
	prompt *parser.Mark
}

// maxMarks bounds what is kept of one step, whatever a command prints.
const maxMarks = 10_000

// outputLimit is the reference parser's, so that both cut a huge output alike.
var outputLimit = vt.Limit{Bytes: 8 << 20}

func (s *span) add(st *step) {
	if s.statesOutput = s.statesOutput || st.StatesOutput(); len(s.steps) == 0 {
		s.echo = s.screen.CaptureLine(vt.Limit{Bytes: 4096 + 4*len(st.Run)})
	}
	s.steps = append(s.steps, st)
}

// marks returns the dialect that counts. A shell's own 133 marks are not the
// fault of a script that speaks 633 beside them.
func (s *span) marks() *dialect {
	if d := &s.dialects[0]; len(d.executions) > 0 || d.used && len(s.dialects[1].executions) == 0 {
		return d
	}
	return &s.dialects[1]
}

func (s *span) mark(m parser.Mark, cwd string) {
	if len(m.Name) != 1 || m.Name < "A" || m.Name > "E" {
		return
	}
	d := &s.dialects[0]
	if m.Dialect != 633 {
		d = &s.dialects[1]
	}
	// A shell that has marks of its own puts its C and D inside the script's.
	native := m.Dialect != 633 && (m.Name == "C" && len(d.executions) == 0 || m.Name == "D" && d.open != nil)
	if s.sealed && !native {
		s.forged = true
		return
	}
	if len(d.executions)+len(d.lines) > maxMarks {
		return
	}
	d.used = true
	switch m.Name {
	case "A", "B":
		if d.open != nil && d.open.prompt == nil {
			d.open.prompt = &m
		}
	case "C":
		s.start(d, m, cwd)
	case "D":
		if d.open == nil {
			d.open = &execution{}
			d.executions = append(d.executions, d.open)
		}
		d.open.end, d.open.code = &m, m.Exit()
		d.finish()
	case "E":
		if len(m.Args) > 0 && strings.TrimSpace(m.Args[0]) != "" {
			d.lines = append(d.lines, m)
		}
	}
}

func (s *span) start(d *dialect, m parser.Mark, cwd string) {
	s.endEcho()
	if d.open != nil && d.open.prompt == nil {
		return // Two scripts that speak one dialect each send a C.
	}
	d.finish()
	d.open = &execution{start: &m, cwd: cwd}
	if s.statesOutput {
		d.open.capture = s.screen.Capture(outputLimit)
	}
	d.executions = append(d.executions, d.open)
}

func (s *span) endEcho() {
	if s.echo == nil {
		return
	}
	text, _ := s.echo.Text()
	s.echo.Discard()
	typedRows := strings.Count(s.steps[0].Run, "\n") + 1
	rows := strings.SplitN(text, "\n", typedRows+1)
	s.echo, s.ahead = nil, len(rows) > typedRows && strings.TrimSpace(rows[typedRows]) != ""
}

func (d *dialect) finish() {
	if d.open != nil && d.open.capture != nil {
		d.open.output, _ = d.open.capture.Text()
		d.open.capture.Discard()
	}
	d.open = nil
}

func (s *span) close() {
	if s.echo != nil {
		s.echo.Discard()
	}
	s.dialects[0].finish()
	s.dialects[1].finish()
}

// where returns the executions that pass a test.
func (d *dialect) where(test func(*execution) bool) []*execution {
	return slices.DeleteFunc(slices.Clone(d.executions), func(e *execution) bool { return !test(e) })
}

func (e *execution) started() bool   { return e.start != nil }
func (e *execution) ended() bool     { return e.end != nil }
func (e *execution) whole() bool     { return e.started() && e.ended() }
func (e *execution) coded() bool     { return e.whole() && e.code != nil }
func (e *execution) succeeded() bool { return e.code != nil && *e.code == 0 }
