package fuzz

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
)

const (
	bel   = "\a"
	st    = "\x1b\\"
	crlf  = "\r\n"
	nonce = "3f2a9c1e-77b0"
)

// style is how a simulated shell marks all its commands.
type style struct {
	dialects []string
	// terminators end the marks in turn.
	terminators []string
	marks       int
	// options follow the marks of OSC 133.
	options string
	// escape makes text fit for an E.
	escape *strings.Replacer
	// noE leaves the command to the screen, and lineInC puts it in an option of C.
	noE, lineInC bool
	// signed puts the nonce on each E, and guarded ahead of each D as well.
	signed, guarded bool
	keys            bool
	// released is how the line editor ends a line, if it uses bracketed paste.
	released  string
	eolMark   bool
	reportCwd func(path string) string
	// separate ends a read at each mark.
	separate bool
}

// turn is one prompt, and the command that is run at it.
type turn struct {
	picks           []pick
	prompt, command string
	// continued says that the line is typed in pieces, behind continuation prompts.
	continued bool
	// echo is how the line editor shows the command, if not as it is.
	echo func(text string) string
	// right is drawn after the prompt, and leaves the cursor where it was.
	right     string
	transient bool

	// shown is the output as a person sees it. A NUL stands for text on which
	// terminals differ.
	shown     []byte
	noNewline bool
	exit      *int
	// afterD follows the D's name, if it is not the code.
	afterD *string
	// status is set for a command that has no D.
	status parser.Status
	// nextCwd is the folder that the command changes to.
	nextCwd string
}

func (s *stream) build(picks []pick) {
	s.header = cast.Header{Size: cast.DefaultSize, Meta: &cast.Meta{Exact: true}}
	s.style = style{dialects: []string{"633"}, terminators: []string{bel}, reportCwd: cwdProperty}
	s.apply(picks, session)
	s.size, s.guarded = s.header.Size, s.guarded && s.sendsE()
	if s.signed {
		s.header.Meta.Nonce = nonce
	}
	s.vouch()
	for {
		end := slices.IndexFunc(picks, func(k pick) bool { return k.stage == boundary })
		if end < 0 {
			s.take(picks, true)
			return
		}
		s.take(picks[:end], false)
		s.apply(picks[end:end+1], boundary)
		picks = picks[end+1:]
	}
}

// take writes one turn, and notes its truth.
func (s *stream) take(picks []pick, last bool) {
	count := len(s.header.Meta.Truth)
	s.last, s.turn = s.turn, turn{picks: picks, prompt: "$ ", command: string(rune('a'+count%26)) + strings.Repeat("x", count/26%8), exit: new(0)}
	s.apply(picks, setup)
	if s.status == parser.Unfinished && !last || s.status == parser.Unknown && s.guarded {
		s.status = "" // Only the nonce ends a command that it guards.
	}
	s.apply(picks, ahead)
	s.apply(picks, prompting)
	s.apply(picks, wording)
	truth := cast.Truth{Run: s.command, Offset: int64(len(s.data)), Expect: cast.Expect{Cwd: s.cwd}}
	s.readLine()
	s.start(s.command)
	s.apply(picks, printing)
	if s.midLine && !s.noNewline {
		s.print("\n")
	}
	if pieces := strings.Split(strings.TrimSuffix(string(s.shown), "\n"), "\x00"); len(pieces) == 1 {
		truth.Output = &pieces[0]
	} else {
		truth.Contains = pieces
	}
	if truth.Status = string(s.status); s.status == "" {
		truth.Exit = s.exit
	}
	s.note(truth)
	s.finish(last)
}

func (s *stream) note(truth cast.Truth) {
	truth.Step = len(s.header.Meta.Truth) + 1
	s.header.Meta.Truth = append(s.header.Meta.Truth, truth)
}

func (s *stream) start(command string) {
	options := ""
	if s.sendsE() {
		line := parser.Escape(command)
		if s.escape != nil {
			line = s.escape.Replace(line)
		}
		if s.signed {
			line += ";" + nonce
		}
		s.osc("633;E;" + line)
	} else if s.lineInC && command != "" {
		options = ";cmdline_url=" + percentEncode(command)
	}
	s.mark("C", options)
}

func (s *stream) finish(last bool) {
	if s.nextCwd != "" {
		s.changeFolder(s.nextCwd)
	}
	switch s.status {
	case "":
		code := ""
		if s.afterD != nil {
			code = *s.afterD
		} else if s.exit != nil {
			code = ";" + strconv.Itoa(*s.exit)
		}
		s.end(code)
	case parser.Unknown:
		if last {
			s.event(cast.Exit, "1")
		} else {
			s.endLine()
		}
	default:
	}
}

func (s *stream) end(code string) {
	s.endLine()
	s.vouch()
	s.mark("D"+code, "")
}

// endLine is zsh's way to a fresh row, whatever the column.
func (s *stream) endLine() {
	if s.eolMark {
		s.write("\x1b[7m%\x1b[27m", strings.Repeat(" ", s.size.Cols-1), "\r \r")
		s.midLine = false
	}
}

func (s *stream) vouch() {
	if s.guarded {
		s.osc("633;P;" + parser.NonceKey + "=" + nonce)
	}
}

func (s *stream) speaks633() bool { return slices.Contains(s.dialects, "633") }
func (s *stream) sendsE() bool    { return s.speaks633() && !s.noE }

// mark writes a mark in each dialect. Only OSC 133 has options.
func (s *stream) mark(body, options string) {
	for _, dialect := range s.dialects {
		switch {
		case dialect == "633":
			s.osc("633;" + body)
		case body == "D": // An option would stand in the place of the code.
			s.osc("133;D")
		default:
			s.osc("133;" + body + cmp.Or(options, s.options))
		}
	}
}

func (s *stream) osc(payload string) {
	start := len(s.data)
	s.write("\x1b]", payload, s.terminators[s.marks%len(s.terminators)])
	if s.marks++; s.separate {
		s.cuts = append(s.cuts, start, len(s.data))
	}
}

// say writes text as the terminal driver passes it on.
func (s *stream) say(text string) {
	if text != "" {
		s.write(strings.ReplaceAll(text, "\n", crlf))
		s.midLine = !strings.HasSuffix(text, "\n")
	}
}

// print writes output that shows as it is.
func (s *stream) print(text string) {
	s.say(text)
	s.shown = append(s.shown, text...)
}

func (s *stream) resize(size cast.Size) {
	s.size = size
	s.event(cast.Resize, size.String())
}
