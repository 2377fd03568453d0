package containers

import (
	"bytes"
	"fmt"
	"strings"
)

const (
	tailLines = 12
	tailWidth = 500
)

// tail keeps the last lines that a program has written, for an error message.
type tail struct {
	// take, if set, is offered each line, and keeps those that it accepts out of the tail.
	take    func(line string) bool
	lines   []string
	partial []byte
}

func (t *tail) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		t.partial = append(t.partial, part[:min(len(part), tailWidth-len(t.partial))]...)
		if part[len(part)-1] == '\n' {
			t.endLine()
		}
	}
	return len(p), nil
}

func (t *tail) endLine() {
	line := strings.TrimSpace(string(t.partial))
	t.partial = t.partial[:0]
	if line != "" && (t.take == nil || !t.take(line)) {
		t.lines = append(t.lines[max(0, len(t.lines)+1-tailLines):], line)
	}
}

// String gives each line indented, after a newline.
func (t *tail) String() string {
	t.endLine()
	return strings.Join(append([]string{""}, t.lines...), "\n  ")
}

// failure adds the lines to a program's error, if it has one.
func (t *tail) failure(program string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s failed (%w)%s", program, err, t)
}
