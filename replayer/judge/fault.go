// Package judge holds a recording's marks, and a subject's answers, against the
// recording's truth, and says whose fault each difference is.
package judge

import (
	"fmt"

	"github.com/shellac-harness/shellac/parser"
)

// Blame says whose fault something is.
type Blame string

// Those who can be at fault.
const (
	Script Blame = "script"
	Parser Blame = "parser"
	Client Blame = "client"
)

// Kind names a way in which marks or answers differ from the truth.
type Kind string

// Faults in the marks.
const (
	NoMarks           Kind = "no-marks"
	MissingStart      Kind = "missing-start"
	MissingEnd        Kind = "missing-end"
	MissingExit       Kind = "missing-exit"
	OutputBeforeStart Kind = "output-before-start"
	OutputAfterEnd    Kind = "output-after-end"
	MarksInOutput     Kind = "marks-in-output"
)

// Faults in the marks or in the answers.
const (
	FalseSuccess Kind = "false-success"
	WrongExit    Kind = "wrong-exit"
	WrongOutput  Kind = "wrong-output"
	WrongCommand Kind = "wrong-command"
	WrongCwd     Kind = "wrong-cwd"
	// WrongEffect means that the command did something else than it does with
	// no integration and no client.
	WrongEffect Kind = "wrong-effect"
)

// Faults in the answers.
const (
	WrongStatus    Kind = "wrong-status"
	LostCommand    Kind = "lost-command"
	PhantomCommand Kind = "phantom-command"
	GoldenDiffers  Kind = "golden-differs"
	GoldenMissing  Kind = "golden-missing"
)

// Fault is one way in which marks or answers differ from the truth.
type Fault struct {
	// Step counts from 1. It is 0 for a fault of the whole recording.
	Step  int   `json:"step"`
	Kind  Kind  `json:"kind"`
	Blame Blame `json:"blame"`
	// Offset counts bytes of the terminal's output.
	Offset int64  `json:"offset"`
	Detail string `json:"detail"`
}

// Error lets a subject that crashes or hangs return its fault as an error.
func (f Fault) Error() string {
	where := ""
	if f.Step > 0 {
		where = fmt.Sprintf("step %d, ", f.Step)
	}
	return fmt.Sprintf("%s's fault (%sbyte %d): %s: %s", f.Blame, where, f.Offset, f.Kind, f.Detail)
}

// Answer is what a subject says of one command. An empty Cwd is one that it
// left out.
type Answer struct {
	parser.Command
	// NoCommand says that the subject left out the command's text.
	NoCommand bool `json:"-"`
}

// Commands returns the answers as plain commands.
func Commands(answers []Answer) []parser.Command {
	commands := make([]parser.Command, len(answers))
	for i, a := range answers {
		commands[i] = a.Command
	}
	return commands
}

// Subject is the parser or client whose answers are judged.
type Subject struct {
	Blame Blame
	// KnowsNonce says that it is judged on marks that a command printed, which
	// only the nonce tells from the shell's.
	KnowsNonce bool
}
