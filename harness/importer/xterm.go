package importer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"regexp"
	"time"
	"unicode/utf16"

	"github.com/shellac-harness/shellac/cast"
)

// xtermLog reads what xterm.js logs, in VS Code's terminal.log or a browser's
// console. An entry quotes its text raw, over any number of lines, and then
// gives it as numbers: in the same entry, in the next, or not at all.
type xtermLog struct {
	*pass
	start *regexp.Regexp
	now   time.Duration

	// entry is the last one that had text, while its numbers may still come.
	entry struct {
		t      *terminal
		at     time.Duration
		code   cast.Code
		binary bool
		text   []byte
		// end is where the text's closing quote is, or 0 while none has come.
		end  int
		over bool
	}
	// bareNewlines says that an editor has made each line end a line feed.
	bareNewlines bool
}

func readXterm(p *pass) {
	x := xtermLog{pass: p, bareNewlines: !bytes.Contains(p.head, []byte("\r")),
		start: regexp.MustCompile(`^(?:[^"\x1b]*?(?:\[(?i:debug|trace)\] +(?:\[([\w-]+)\] +)?|xterm\.js: +))?` +
			`(parsing data|sending data|sending binary|resizing|terminalInstance#ctor)( \(codes\)| \(vscode\))? +`)}
	for line := range p.lines(false) {
		x.readLine(line)
	}
	x.flush()
}

func (x *xtermLog) readLine(line []byte) {
	const within = 200
	lead := line[:min(len(line), within)]
	at, dated := logTime(line)
	var m [][]byte
	if bytes.Contains(lead, []byte("ing ")) || bytes.Contains(lead, []byte("#ctor")) {
		m = x.start.FindSubmatch(lead)
	}
	if m == nil {
		// Text goes on until its quote closes, and then until another entry starts.
		if x.entry.t != nil && (x.entry.end == 0 || !dated && !x.entry.over) {
			x.addText(line)
		} else {
			x.entry.over = true
		}
		return
	}
	if dated {
		x.now = at
	}
	id, verb, variant, rest := only, string(m[2]), string(m[3]), line[len(m[0]):]
	if len(m[1]) > 0 {
		id = string(m[1])
	}
	code := cast.Input
	if verb == "parsing data" {
		code = cast.Output
	}
	if numbers, ok := readNumbers(rest); variant == " (codes)" && ok {
		if x.entry.t == x.terminal(id) && x.entry.code == code {
			x.entry.t = nil
		}
		x.flush()
		x.emitUnits(x.terminal(id), code, numbers, verb == "sending binary" || bytes.Contains(rest, []byte("Uint8Array")))
		return
	} else if x.flush(); verb == "resizing" && len(numbers) == 2 {
		x.resize(x.terminal(id), x.now, cast.Size{Cols: int(numbers[0]), Rows: int(numbers[1])})
	}
	switch {
	case verb == "terminalInstance#ctor":
		// The id is the window's. Only the order says which terminal an entry is of.
		x.open(id)
	case variant == " (vscode)":
		if rest = bytes.TrimPrefix(rest, []byte("[")); bytes.HasPrefix(rest, []byte(`"`)) {
			x.emitJSON(x.terminal(id), cast.Event{Time: x.now, Code: code, Data: rest[:max(stringLen(rest), 0)]})
		}
	case bytes.HasPrefix(rest, []byte(`"`)):
		e := &x.entry
		e.t, e.at, e.code, e.binary, e.text, e.end = x.terminal(id), x.now, code, verb == "sending binary", append(e.text[:0], '"'), 0
		e.over = false
		x.addText(rest[1:])
	}
}

// addText adds a line to the entry, and finishes the entry if the line ends in its numbers.
func (x *xtermLog) addText(line []byte) {
	e := &x.entry
	if len(e.text)+len(line) > MaxEntryBytes {
		x.tooLong(x.line)
		return
	}
	quote := bytes.LastIndexByte(line, '"')
	tail := bytes.TrimSpace(line[quote+1:])
	numbers, whole := readNumbers(tail)
	switch {
	case quote < 0:
	case whole && len(numbers) > 0 && line[quote+1] == ' ':
		x.emitUnits(e.t, e.code, numbers, e.binary || bytes.Contains(tail, []byte("Uint8Array")))
		e.t = nil
	case len(tail) == 0 || string(tail) == "[]" || bytes.HasSuffix(tail, []byte("…]")) || bytes.HasPrefix(tail, []byte("Array(")):
		e.end = len(e.text) + quote
	}
	e.text = append(e.text, line...)
}

// flush falls back on the text of an entry whose numbers never came.
func (x *xtermLog) flush() {
	e := &x.entry
	if e.t == nil {
		return
	}
	t := e.t
	if e.t = nil; e.end == 0 {
		x.skip()
		return
	}
	text := e.text[1:e.end]
	if e.code == cast.Output && bytes.Contains(text, []byte("]633;")) && !bytes.Contains(x.head, []byte("\x1b")) {
		x.fail(errors.New("the log has lost its control characters, and has no numbers in their place: attach the file itself, or log at the level Trace"))
	}
	if x.bareNewlines && e.code == cast.Input {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r"))
	} else if x.bareNewlines {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	x.note("some entries have no numbers, so their text was taken, which copying may have changed (the level Trace logs the numbers)")
	x.emit(t, e.at, e.code, text)
}

// readNumbers reads a list as a log or a console writes it: [[1,2]] or (2) [1, 2].
func readNumbers(text []byte) (numbers []uint16, whole bool) {
	lead, list, _ := bytes.Cut(bytes.TrimSpace(text), []byte("["))
	if len(lead) > len("Uint8Array(1000000) ") || !bytes.HasSuffix(list, []byte("]")) || len(lead) > 0 && !bytes.HasSuffix(lead, []byte(") ")) {
		return nil, false
	}
	n := -1
	for _, b := range list {
		switch {
		case b >= '0' && b <= '9':
			if n = max(n, 0)*10 + int(b-'0'); n > 0xffff {
				return nil, false
			}
		case b != ',' && b != ' ' && b != '[' && b != ']':
			return nil, false
		case n >= 0:
			numbers, n = append(numbers, uint16(n)), -1
		}
	}
	return numbers, true
}

// emitUnits emits UTF-16 units or, for binary data, bytes.
func (x *xtermLog) emitUnits(t *terminal, code cast.Code, units []uint16, isBytes bool) {
	x.buffer = x.buffer[:0]
	if isBytes {
		for _, u := range units {
			x.buffer = append(x.buffer, byte(u))
		}
		x.emit(t, x.now, code, x.buffer)
		return
	}
	held := t.half(code)
	if len(*held) > 0 {
		units, *held = append([]uint16{binary.BigEndian.Uint16(*held)}, units...), nil
	}
	if last := len(units) - 1; last >= 0 && units[last]>>10 == 0xd800>>10 {
		units, *held = units[:last], binary.BigEndian.AppendUint16(nil, units[last])
	}
	x.emit(t, x.now, code, append(x.buffer, string(utf16.Decode(units))...))
}
