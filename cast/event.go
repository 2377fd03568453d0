package cast

import (
	"strconv"
	"time"
)

// Code says what an event is. It is the event's code in the file.
type Code byte

// The events of asciicast itself.
const (
	// Output is one read from the terminal.
	Output Code = 'o'
	// Input is one write to the terminal: keys, or the reply to a query.
	Input Code = 'i'
	// Resize carries the new size: see [Event.Size].
	Resize Code = 'r'
	// Marker is a label for players.
	Marker Code = 'm'
	// Exit carries the shell's own exit status, in decimal.
	Exit Code = 'x'
)

// The events that Shellac adds.
const (
	// Step begins the step whose number it carries: see [Event.Number].
	Step Code = 's'
	// StepEnd says that the command of the step whose number it carries is
	// over: the shell is reading its terminal again, or is gone.
	StepEnd Code = 'e'
	// Unmet says which stated file the open command left missing, or created.
	Unmet Code = 'u'
	// Answer is a client's answer for a command, as JSON: see [Event.Reply].
	Answer Code = 'a'
	// Stop is the last event of a scenario's recording. It is empty if every
	// step was taken, and otherwise says why not.
	Stop Code = 'z'
)

// exactBytes carries, in base64, the bytes of the next output or input event
// when they are not the UTF-8 text that the event shows to players.
const exactBytes Code = 'b'

// Event is one thing that happened on the terminal.
type Event struct {
	// Time counts from the start of the recording.
	Time time.Duration
	Code Code
	// Data holds exact bytes. When it comes from a reader it is valid only
	// until the next event is read.
	Data []byte
}

// Size returns the size that a [Resize] event carries. A reader has checked it.
func (e Event) Size() Size {
	size, _ := ParseSize(string(e.Data))
	return size
}

// Number returns the step that a [Step] or [StepEnd] event carries.
func (e Event) Number() int {
	n, _ := strconv.Atoi(string(e.Data))
	return n
}
