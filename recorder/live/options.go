package live

import (
	"io"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/recorder/launch"
)

// DefaultStartTimeout is the time that an integration has to start.
const DefaultStartTimeout = 5 * time.Second

// Options configure a [Shell]. The zero value starts the person's own.
type Options struct {
	// Choice names the shell and its integration. With a theme, even "plain",
	// the shell gets a scratch home in place of the person's.
	launch.Choice
	// Dir is where the shell starts: by default, the working folder.
	Dir string
	// Size is the terminal's: by default, 80 by 24.
	Size cast.Size
	// CleanEnv starts from a few fixed variables, and not from this process's.
	CleanEnv bool

	// MaxLines and MaxBytes limit an answer's output to its head and tail, as in
	// [parser.Options]: by default to 8 MiB, in any number of lines.
	MaxLines, MaxBytes int
	// Raw keeps output as it came, with every state of a progress bar.
	Raw bool
	// OnOutput receives the running command's output, line by line and with no
	// limit. It is called on another goroutine, and holds the command up.
	OnOutput func(text string)
	// Input, if set, is all that anyone will type. A program that waits for input
	// gets a line of it. Once it has ended, such a program gets Ctrl+D or, like a
	// pager, is terminated. Without it, programs wait for [Shell.Send].
	Input io.Reader
	// Observe receives every read and write, for a recording. It is called on
	// another goroutine, and must not keep an event's data.
	Observe func(cast.Event)

	// StartTimeout defaults to [DefaultStartTimeout].
	StartTimeout time.Duration
	// Timeout, if set, is the time after which a command is terminated.
	Timeout time.Duration
	// Delay waits after each command, and takes as its output whatever comes
	// between its end mark and the next prompt.
	Delay time.Duration
	// Counter makes each line unique, with a numbered prefix that does nothing.
	Counter bool

	// Subprocess runs each command in a plain subprocess, with no integration
	// and no start-up files. The working folder carries over, and nothing else.
	Subprocess bool
	// NoFallback makes [Start] fail where the integration does not start. By
	// default the commands then run as with Subprocess.
	NoFallback bool
}

// Answer is what came of one command.
type Answer struct {
	parser.Command
	// Subprocess says that it ran in a plain subprocess, and not in the shell.
	Subprocess bool `json:"subprocess,omitempty"`
	// Note says in words why it did not simply run and finish.
	Note string `json:"note,omitempty"`
}

// Succeeded reports whether the command is known to have run and exited 0.
func (a Answer) Succeeded() bool { return a.Status == parser.Finished && a.Exit != nil && *a.Exit == 0 }

// because takes any code from the answer, and gives it a status and its reason.
func (a Answer) because(status parser.Status, note string) Answer {
	a.Status, a.Exit, a.Note = status, nil, note
	return a
}

func notRun(why string) Answer { return Answer{}.because(parser.NotRun, why) }
