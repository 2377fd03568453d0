package importer

import (
	"bytes"
	"regexp"
	"strconv"

	"github.com/shellac-harness/shellac/cast"
)

const (
	scriptHeader = "Script started on "
	scriptFooter = "Script done on "
)

// typescript reads raw output, with or without the lines that script(1) puts
// round it. `script -a` puts several sessions in one file.
type typescript struct {
	*pass
	t      *terminal
	timing *timing
	// ending is how script's own lines end. Those that the terminal showed, as
	// when a typescript is printed, have one more carriage return.
	ending []byte
	// held is output that has not been emitted. Its last line feed may be the footer's.
	held []byte
}

func readScript(p *pass) {
	s := typescript{pass: p, t: p.terminal(only)}
	if p.Timing != "" {
		var err error
		if s.timing, err = openTiming(p); err != nil {
			p.fail(err)
			return
		}
		defer s.timing.close()
	}
	start := bytes.Index(p.head, []byte(scriptHeader))
	headed := p.form.name == "script" && start >= 0
	if !headed {
		start = max(bytes.IndexByte(p.head, 0x1b), 0)
	}
	fence := newFenced(p.head, start)
	count := func(text string) int { return bytes.Count(p.head, []byte(text)) }
	// An editor may have taken the carriage returns off the lines, or added one to each.
	stripped := count("\r\n") == 0 && p.Timing == ""
	doubled := count("\r\n") == count("\n") && count("\r\r\n") > count("\n")/2 && headed
	inside, whole, justBegun := !headed, true, false
	for line := range p.lines(true) {
		atStart := whole
		if whole = bytes.HasSuffix(line, []byte("\n")); atStart && !fence.keeps(line) {
			continue
		}
		if doubled && bytes.HasSuffix(line, []byte("\r\n")) {
			line = append(line[:len(line)-2], '\n')
		}
		begun := justBegun
		switch justBegun = false; {
		case atStart && !inside && bytes.HasPrefix(line, []byte(scriptHeader)):
			s.begin(line)
			inside, justBegun = true, true
		case !inside:
		case atStart && bytes.HasPrefix(line, []byte(scriptFooter)) && (s.ending == nil || !whole || bytes.Equal(lineEnding(line), s.ending)):
			s.end(line)
			inside = false
		case atStart && bytes.Equal(lineEnding(line), s.ending) && (begun && bytes.HasPrefix(line, []byte("Command: ")) || bytes.HasPrefix(line, []byte("Command exit status: "))):
			// BSD's script adds these lines.
		case stripped && whole:
			s.add(append(line[:len(line)-1:len(line)-1], '\r', '\n'))
		default:
			s.add(line)
		}
	}
	s.release(len(s.held))
	if s.timing != nil {
		s.timing.finish(s.t)
	}
}

func lineEnding(line []byte) []byte { return line[len(bytes.TrimRight(line, "\r\n")):] }

func (s *typescript) begin(header []byte) {
	s.t, s.ending = s.open(only), bytes.Clone(lineEnding(header))
	if m := regexp.MustCompile(`COLUMNS="(\d+)" LINES="(\d+)"`).FindSubmatch(header); m != nil {
		s.t.size.Cols, _ = strconv.Atoi(string(m[1]))
		s.t.size.Rows, _ = strconv.Atoi(string(m[2]))
	}
	if m := regexp.MustCompile(`COMMAND="([^ "]+)`).FindSubmatch(header); m != nil {
		s.t.setShell(string(m[1]))
	}
}

func (s *typescript) end(footer []byte) {
	s.held = bytes.TrimSuffix(s.held, []byte("\n"))
	if len(lineEnding(footer)) > 1 {
		s.held = bytes.TrimSuffix(s.held, []byte("\r"))
	}
	s.release(len(s.held))
	if _, code, ok := bytes.Cut(footer, []byte(`COMMAND_EXIT_CODE="`)); ok && len(leadingDigits(code)) > 0 {
		if s.timing != nil {
			s.timing.finish(s.t)
		}
		s.emit(s.t, 0, cast.Exit, leadingDigits(code))
	}
}

func (s *typescript) add(text []byte) {
	if s.held = append(s.held, text...); len(s.held) >= readBytes {
		s.release(len(bytes.TrimSuffix(bytes.TrimSuffix(s.held, []byte("\n")), []byte("\r"))))
	}
}

func (s *typescript) release(n int) {
	if s.timing != nil {
		s.timing.write(s.t, s.held[:n])
	} else {
		s.emit(s.t, 0, cast.Output, s.held[:n])
	}
	s.held = append(s.held[:0], s.held[n:]...)
}
