package judge

import (
	"errors"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
)

// Evidence is a recording's truth, and what its marks make of each step.
type Evidence struct {
	// Faults lists where the stream itself contradicts the truth.
	Faults []Fault
	// Stopped says why the recording ends before its last step, if it does.
	Stopped string
	// PeakMemory is that of the recording's client, in bytes, if it is known.
	PeakMemory int64

	truths []cast.Truth
	heard  heard
	home   string
	steps  []*step
}

// step is a command's truth, and the leeway that a subject gets where the marks
// have spoilt it.
type step struct {
	cast.Truth
	offset int64
	// These fields of an answer are not judged.
	anyCommand, anyOutput, anyExit, anyCwd bool
	// noCode says that the stream has no exit code, so null is a right answer.
	noCode bool
	// optional says that the stream may not show the command at all.
	optional bool
	// noisy says that the stream shows executions here that never were.
	noisy bool
	// forged says that the command printed marks, and the nonce gave them away.
	forged bool
	// exact says that a code or folder which is not stated is not in the stream either.
	exact bool
}

// Examine judges a recording's marks, with no parser. Where the recording has
// no step boundaries, as an imported one, the marks are taken to be sound.
func Examine(rec *cast.Recording) (*Evidence, error) {
	e := &Evidence{}
	if rec.Meta == nil || len(rec.Meta.Truth) == 0 {
		return e, nil
	}
	if rec.Meta.Exact {
		for _, truth := range rec.Meta.Truth {
			e.steps = append(e.steps, &step{Truth: truth, offset: truth.Offset, exact: true})
		}
		return e, nil
	}
	x := &examiner{Evidence: e, meta: rec.Meta, screen: vt.New(rec.Cols, rec.Rows), truth: map[int]cast.Truth{}}
	e.home, e.truths, x.screen.OnOSC = rec.Meta.Home, rec.Meta.Truth, x.osc
	for _, truth := range rec.Meta.Truth {
		x.truth[truth.Step] = truth
	}
	stepped, stopped := false, false
	for event, err := range rec.Events {
		if err == nil && event.Code == cast.Answer {
			err = x.reply(event)
		}
		if err != nil {
			return nil, err
		}
		x.event(event)
		stepped, stopped = stepped || event.Code == cast.Step, stopped || event.Code == cast.Stop
	}
	if !stepped && !stopped && len(rec.Meta.Versions) == 0 {
		for _, truth := range rec.Meta.Truth {
			e.steps = append(e.steps, &step{Truth: truth})
		}
	} else if !stopped {
		return nil, errors.New("the recording is cut short: its last events are missing")
	}
	return e, nil
}

// examiner follows a recording's events, one span at a time.
type examiner struct {
	*Evidence
	meta   *cast.Meta
	screen *vt.Terminal
	truth  map[int]cast.Truth
	// span is nil between steps.
	span *span
	// prompted says that a prompt has been marked. Marks ahead of the first are
	// start-up noise, and belong to no command.
	prompted bool
	// guarded says that the script proves each of its D marks with the nonce.
	guarded bool
	cwd     string
}

func (x *examiner) event(e cast.Event) {
	switch e.Code {
	case cast.Output:
		_, _ = x.screen.Write(e.Data)
	case cast.Resize:
		size := e.Size()
		x.screen.Resize(size.Cols, size.Rows)
	case cast.Step:
		x.begin(e.Number())
	case cast.StepEnd:
		x.end()
	case cast.Unmet:
		x.unmet(string(e.Data))
	case cast.Stop:
		if x.Stopped = string(e.Data); x.Stopped == "" {
			x.end()
		}
	}
}

func (x *examiner) begin(number int) {
	truth, submits := x.truth[number]
	if x.span == nil || len(x.span.steps) == 0 {
		x.end()
		x.span = &span{number: number, offset: x.screen.Offset(), screen: x.screen}
	}
	// Otherwise the step feeds the open command, or is sent along with it.
	if submits {
		x.span.add(&step{Truth: truth, offset: x.screen.Offset()})
	}
}

func (x *examiner) end() {
	if x.span != nil {
		x.span.close()
		x.judgeSpan(x.span, x.excused)
		x.span = nil
	}
}

func (x *examiner) unmet(detail string) {
	if x.span == nil || len(x.span.steps) == 0 {
		return
	}
	s := x.span.steps[0]
	fault := Fault{Step: s.Step, Kind: WrongEffect, Blame: Script, Offset: s.offset, Detail: detail}
	if x.excused(s.Step) {
		fault.Blame = Client
	}
	x.Faults = append(x.Faults, fault)
}

func (x *examiner) osc(payload []byte, start, end int64) {
	mark, isMark := parser.ParseMark(payload)
	mark.Start, mark.End = start, end
	if isMark && mark.Name == "P" && x.meta.Nonce != "" && len(mark.Args) > 0 && mark.Args[0] == parser.NonceKey+"="+x.meta.Nonce {
		if x.guarded = true; x.span != nil {
			x.span.sealed = false
		}
		return
	}
	sealed := x.span != nil && x.span.sealed
	if cwd, ok := parser.ParseCwd(payload); ok && !sealed {
		x.cwd = cwd
	}
	if !isMark {
		return
	}
	if x.span != nil && (x.prompted || mark.Name != "D") {
		x.span.mark(mark, x.cwd)
		x.span.sealed = sealed || x.guarded && mark.Dialect == 633 && mark.Name == "C"
	}
	x.prompted = x.prompted || mark.Name == "A" || mark.Name == "B" || mark.Name == "C"
}
