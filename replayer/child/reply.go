package child

import (
	"bytes"
	"errors"
	"math"

	"github.com/segmentio/encoding/json"

	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// Reply is one line from a subject.
type Reply struct {
	// Type is empty for a blank line.
	Type string
	// Answer is set if Type is "command".
	Answer judge.Answer
	// Line is the whole JSON object, for the keys of other types.
	Line []byte
}

// ParseReply reads one line of a subject. Its error says what the subject did wrong.
func ParseReply(line []byte) (Reply, error) {
	// .NET starts a UTF-8 stream with a byte order mark.
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
	if len(line) == 0 {
		return Reply{}, nil
	}
	var head struct {
		Type string `json:"type"`
	}
	if json.Unmarshal(line, &head) != nil || head.Type == "" {
		return Reply{}, errors.New(`it sent a line that is not a JSON object with a "type" (logs go to standard error)`)
	}
	reply := Reply{Type: head.Type, Line: line}
	var err error
	if reply.Type == "command" {
		reply.Answer, err = parseAnswer(line)
	}
	return reply, err
}

func parseAnswer(line []byte) (a judge.Answer, _ error) {
	var wire struct {
		Command *string       `json:"command"`
		Output  string        `json:"output"`
		Exit    *float64      `json:"exit"`
		Status  parser.Status `json:"status"`
		Cwd     string        `json:"cwd"`
		// A subject may have keys of its own by these names.
		Omitted any `json:"omitted"`
		Offset  any `json:"offset"`
	}
	if json.Unmarshal(line, &wire) != nil || wire.Exit != nil && *wire.Exit != math.Trunc(*wire.Exit) {
		return a, errors.New(`"command", "output", "status" and "cwd" must be strings, and "exit" a whole number or null`)
	}
	omitted, _ := wire.Omitted.(float64)
	offset, _ := wire.Offset.(float64)
	a.Command = parser.Command{Output: wire.Output, Status: wire.Status, Cwd: wire.Cwd, Omitted: int64(omitted), Start: int64(offset)}
	if a.NoCommand = wire.Command == nil; !a.NoCommand {
		a.Command.Command = *wire.Command
	}
	if wire.Exit != nil {
		a.Exit = new(int(min(max(*wire.Exit, -1<<53), 1<<53)))
	}
	switch a.Status {
	case parser.Finished, parser.NotRun, parser.Unknown, parser.Unfinished:
	case "":
		if a.Status = parser.Unknown; a.Exit != nil {
			a.Status = parser.Finished
		}
	default:
		return a, errors.New(`"status" must be finished, not-run, unknown or unfinished`)
	}
	return a, nil
}
