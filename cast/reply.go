package cast

import "encoding/json"

// Reply is what an [Answer] event says of a client. A step may have several.
type Reply struct {
	// Step is 0 for the opening and the closing of the client's terminal.
	Step int `json:"step"`
	// Answer is a command, in the form that `shellac parse --json` prints.
	Answer json.RawMessage `json:"answer,omitempty"`
	// NoCommand says that the client left the command's text out of its answer.
	NoCommand bool `json:"no_command,omitempty"`
	// Broke is the kind of fault that ended the recording: crash, hang, flood or bad-line.
	Broke  string `json:"broke,omitempty"`
	Detail string `json:"detail,omitempty"`
	// Unsent says that the client submitted nothing to the shell.
	Unsent bool `json:"unsent,omitempty"`
	// Withheld names the simulated fault that kept the command from running.
	Withheld string `json:"withheld,omitempty"`
	// StartMemory is the client's resident memory in bytes when it was ready,
	// and PeakMemory the most that it had.
	StartMemory int64 `json:"start_memory,omitempty"`
	PeakMemory  int64 `json:"peak_memory,omitempty"`
}

// Reply returns what an [Answer] event carries.
func (e Event) Reply() (r Reply, _ error) {
	err := json.Unmarshal(e.Data, &r)
	return r, err
}
