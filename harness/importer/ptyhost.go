package importer

import (
	"bytes"
	"encoding/json"
	"strconv"
	"time"

	"github.com/shellac-harness/shellac/cast"
)

const ptyOutput = `PtyService#_onProcessData.fire({"`

// ptyHost reads ptyhost.log at the level Trace. Each call and event of the
// service is one line, with its arguments as JSON.
type ptyHost struct {
	*pass
	now time.Duration
	// asked holds the terminals that have been requested, and have no id yet.
	asked []terminal
}

func readPtyHost(p *pass) {
	h := ptyHost{pass: p}
	for line := range p.lines(false) {
		// JSON holds no bare carriage return, so one can only end an entry.
		for entry := range bytes.SplitSeq(line, []byte("\r")) {
			h.entry(entry)
		}
	}
}

func (h *ptyHost) entry(line []byte) {
	// The log also quotes output raw, which may itself be a log.
	before, call, found := bytes.Cut(line, []byte("PtyService#"))
	if !found || bytes.Contains(before, []byte("IPty#")) {
		return
	}
	if at, ok := logTime(before); ok {
		h.now = at
	}
	if id, ok := bytes.CutPrefix(call, []byte("createProcess ")); ok {
		h.created(string(bytes.TrimSpace(id)))
	} else if name, args, ok := bytes.Cut(call, []byte("(")); ok {
		h.call(string(name), args)
	}
}

func (h *ptyHost) call(name string, args []byte) {
	switch name {
	case "_onProcessData.fire":
		if id, rest, ok := h.event(args); ok {
			// Some releases wrap the text: {"data":"…","trackCommit":false}.
			h.text(id, cast.Output, bytes.TrimPrefix(rest, []byte(`{"data":`)))
		}
	case "_onProcessExit.fire":
		if id, rest, ok := h.event(args); ok && len(leadingDigits(rest)) > 0 {
			h.emit(h.terminal(id), h.now, cast.Exit, leadingDigits(rest))
		}
	case "input", "processBinary":
		id := leadingDigits(args)
		h.text(string(id), cast.Input, bytes.TrimLeft(args[len(id):], ", "))
	case "resize":
		var id json.Number
		var size cast.Size
		if h.arguments(args, &id, &size.Cols, &size.Rows) {
			h.resize(h.terminal(id.String()), h.now, size)
		}
	case "createProcess":
		h.create(args)
	}
}

// event reads {"id":1,"event": and returns the rest.
func (h *ptyHost) event(args []byte) (id string, rest []byte, ok bool) {
	before, rest, _ := bytes.Cut(args, []byte(`"event":`))
	_, number, ok := bytes.Cut(before, []byte(`"id":`))
	return string(leadingDigits(bytes.TrimSpace(number))), bytes.TrimSpace(rest), ok
}

func leadingDigits(text []byte) []byte {
	return text[:len(text)-len(bytes.TrimLeft(text, "0123456789"))]
}

func (h *ptyHost) text(id string, code cast.Code, rest []byte) {
	if id == "" || len(rest) == 0 || rest[0] != '"' || stringLen(rest) <= 0 {
		if tooDeep(rest) {
			h.fail(errNesting)
		}
		h.skip()
		return
	}
	h.emitJSON(h.terminal(id), cast.Event{Time: h.now, Code: code, Data: rest[:stringLen(rest)]})
}

// arguments reads the first arguments of a call. An undefined one is left empty.
func (h *ptyHost) arguments(args []byte, into ...any) bool {
	for _, value := range into {
		if args = bytes.TrimSpace(args); len(args) > 0 && args[0] != ',' {
			d := json.NewDecoder(bytes.NewReader(args))
			var raw json.RawMessage
			if d.Decode(&raw) != nil {
				return false
			}
			_ = json.Unmarshal(raw, value) // what is of another type stays unknown
			args = args[d.InputOffset():]
		}
		args = bytes.TrimPrefix(args, []byte(","))
	}
	return true
}

func (h *ptyHost) create(args []byte) {
	var t terminal
	var launch struct{ Executable string }
	var env map[string]string
	var options struct{ ShellIntegration struct{ Nonce string } }
	var unused any
	h.arguments(args, &launch, &unused, &t.size.Cols, &t.size.Rows, &unused, &env, &unused, &options)
	t.setShell(launch.Executable)
	t.nonce = options.ShellIntegration.Nonce
	for name, value := range env {
		t.env = append(t.env, name+"="+value)
	}
	if len(h.asked) < 64 {
		h.asked = append(h.asked, t)
	}
}

// created takes the response to the oldest request, which is the terminal's id.
func (h *ptyHost) created(id string) {
	var asked terminal
	if len(h.asked) > 0 {
		asked, h.asked = h.asked[0], h.asked[1:]
	}
	if _, err := strconv.Atoi(id); err == nil {
		t := h.open(id)
		t.size, t.shell, t.nonce, t.env = asked.size, asked.shell, asked.nonce, asked.env
	}
}
