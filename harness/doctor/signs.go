package doctor

import (
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
)

// signs are what a stream shows of a set-up, apart from its faults.
type signs struct {
	// started says that the shell came to a prompt, which took ready.
	started bool
	ready   time.Duration
	// startUp is the screen by then.
	startUp string
	// exit is the shell's own status, if it ended, which it did at exitStep.
	exit     string
	exitStep int
	// order holds the letters of the marks A to D up to the second command.
	order string

	rightPrompt, redrawn, sendsLine, endsInST bool
	dialects                                  map[int]bool
}

func readSigns(h cast.Header, events []cast.Event) signs {
	s := signs{dialects: map[int]bool{}}
	screen, step := vt.New(h.Cols, h.Rows), 0
	// prompts counts, by dialect, the prompts that were drawn while the first command was typed.
	prompts, typing := map[int]int{}, false
	screen.OnOSC = func(payload []byte, start, end int64) {
		m, ok := parser.ParseMark(payload)
		if !ok {
			return
		}
		s.endsInST = s.endsInST || end-start == int64(len(payload)+len("\x1b]\x1b\\"))
		switch m.Name {
		case "A", "B", "C", "D":
			if s.dialects[m.Dialect] = true; step < 2 {
				s.order += m.Name
			}
			if typing = typing && m.Name != "C"; typing && m.Name == "A" {
				prompts[m.Dialect]++
			}
		case "E":
			s.sendsLine = true
		case "H":
			s.rightPrompt = true
		}
	}
	for _, e := range events {
		switch e.Code {
		case cast.Output:
			_, _ = screen.Write(e.Data)
		case cast.Exit:
			s.exit, s.exitStep = string(e.Data), step
		case cast.Step:
			if step, typing = e.Number(), e.Number() == 1; step == 1 {
				s.started, s.ready, s.startUp = true, e.Time, strings.Join(screen.Lines(), "\n")
			}
			row, col := screen.Cursor()
			s.rightPrompt = s.rightPrompt || step <= 4 && len([]rune(screen.Lines()[row])) > max(col+2, h.Cols*3/4)
		}
	}
	s.redrawn = len(prompts) > 0
	return s
}

// risks words what is legal in the stream, and is known to trip clients.
func (s signs) risks() (risks []string) {
	add := func(holds bool, text string) {
		if holds {
			risks = append(risks, text)
		}
	}
	add(s.rightPrompt, "there is a right prompt: VS Code takes it for typed text and sends Ctrl+C ahead of each command, which can lose the output")
	add(s.redrawn, "the prompt is drawn again as a command is entered, as a transient prompt is: some clients then lose the command's text")
	add(len(s.dialects) > 1, "marks come in both dialects, OSC 633 and OSC 133: some clients count each command twice")
	add(len(s.dialects) > 0 && !s.sendsLine, "no mark gives the command's text, so clients read it off the screen and may take in the prompt")
	add(s.endsInST, `some marks end in ESC \ and not in BEL: VS Code 1.114 loses the output of a command whose own marks do`)
	return risks
}
