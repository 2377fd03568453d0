package parser

// Status says what became of a line.
type Status string

// The statuses of a [Command].
const (
	Finished   Status = "finished"
	NotRun     Status = "not-run"    // an empty, cancelled or rejected line
	Unknown    Status = "unknown"    // submitted, and the stream does not say how it ended
	Unfinished Status = "unfinished" // still running when the stream ended
)

// A Command is a parser's answer for one line. Its JSON form is the line that
// shellac parse --json prints.
type Command struct {
	// Command is what was submitted.
	Command string `json:"command"`

	// Output is what a person would have seen, as logical lines. For a line
	// that the shell rejected, it is the shell's message. Unless it is raw, it
	// is valid UTF-8.
	Output string `json:"output"`

	// Exit is nil unless the shell reported a code for this very command.
	Exit   *int   `json:"exit"`
	Status Status `json:"status"`

	// Cwd is the folder in which the command started, if the shell said.
	Cwd string `json:"cwd"`

	// Duration is in seconds, where the stream has timing.
	Duration float64 `json:"duration,omitempty"`

	// Omitted counts the bytes that a limit cut from the middle of Output.
	Omitted int64 `json:"omitted,omitempty"`

	// Trusted reports that Command came in an E mark with the right nonce.
	Trusted bool `json:"-"`

	// Start and End are the stream offsets of the command's run: from the start
	// of its C mark to the end of its D mark, or of what stood in for them.
	Start int64 `json:"-"`
	End   int64 `json:"-"`
}

// Options configure a parser. The zero value works.
type Options struct {
	// Cols and Rows are the terminal's size at the start; 80 by 24 if zero.
	Cols, Rows int

	// Nonce is the secret that the shell's script was given. If it is empty, the
	// parser learns it from the [NonceKey] mark that Shellac's scripts send.
	Nonce string

	// MaxBytes and MaxLines limit a command's Output to its head and tail. By
	// default it keeps 8 MiB and any number of lines; MaxBytes below 0 keeps all.
	MaxBytes, MaxLines int

	// Raw makes Output the bytes as they came, in place of rendered text.
	Raw bool

	// Lend spares a copy of each Output, whose memory is then used again once
	// OnEnd has returned. A caller that keeps it must clone it.
	Lend bool

	// OnStart is called when a command starts, with what is known by then. A
	// line that did not run may end without having started.
	OnStart func(Command)

	// OnOutput receives the running command's output, with no limit, as it
	// settles: when it scrolls out of the cursor's reach, or the command ends.
	OnOutput func(text string)

	// OnEnd is called once for each line, in order.
	OnEnd func(Command)
}
