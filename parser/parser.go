package parser

import (
	"bytes"
	"time"

	"github.com/shellac-harness/shellac/parser/vt"
)

// A Parser is the reference parser.
//
// It runs two state machines side by side: a line, from a prompt until it is
// submitted (line.go, prompt.go), and a run, from there until its answer
// (run.go). They overlap because marks inside a command's output may be a real
// prompt or only printed text, and which it was shows later.
type Parser struct {
	opts Options
	term *vt.Terminal
	out  *output
	keys keys
	cwd  folder
	clock

	store store

	line  line
	claim claim
	run   run

	nonce  string
	exited bool
	habits
}

// habits are what the shell has shown of itself so far.
type habits struct {
	guards  bool // it sends the nonce before each D
	prompts bool // it marks its prompts
	starts  bool // it sends C
	pastes  bool // its editor uses bracketed paste
	zsh     bool // it prints zsh's end-of-line mark before a prompt
	pwsh    bool // it is PowerShell, on another system than Windows
	windows bool // it runs behind ConPTY
}

// A moment is a place in the stream.
type moment struct {
	offset int64
	time   time.Duration
	cwd    string
}

// New returns a reference parser.
func New(opts Options) *Parser {
	p := &Parser{opts: opts, term: vt.New(opts.Cols, opts.Rows), nonce: opts.Nonce}
	var deliver func(string)
	if opts.OnOutput != nil {
		deliver = p.deliver
	}
	p.out = newOutput(p.term, opts, deliver)
	p.line = line{screen: p.term.CaptureEditor(vt.Limit{Bytes: 2 * maxLine})}
	p.line.end()
	p.term.OnOSC, p.term.OnPaste = p.oscHook(), p.paste
	p.term.OnLineFeed, p.term.OnEOLMark = p.lineFeed, p.eolMark
	return p
}

// Write reads the next bytes that the shell wrote. It never fails.
func (p *Parser) Write(data []byte) (int, error) {
	if p.out.raw != nil {
		p.out.raw.write(p.term, data)
		return len(data), nil
	}
	return p.term.Write(data)
}

// Input reads the next bytes that were sent to the shell. It is optional: it
// helps to tell a cancelled line from one that ran, and a real prompt from a
// printed one.
func (p *Parser) Input(data []byte) { p.keys.z.Feed(data, p.key) }

// Resize changes the terminal's size.
func (p *Parser) Resize(cols, rows int) { p.term.Resize(cols, rows) }

// Running returns the command that has started and not ended, with its output
// so far, whether or not that has settled.
func (p *Parser) Running() (Command, bool) {
	if p.run.state == idle {
		return Command{}, false
	}
	cmd := p.run.cmd
	cmd.Output, cmd.Omitted = p.out.soFar()
	cmd.End, cmd.Duration = p.term.Offset(), seconds(p.now()-p.run.began)
	return cmd, true
}

// Idle tells the parser that the shell itself is waiting for a line, for a
// caller that knows. An answer that was waiting for evidence is given now.
func (p *Parser) Idle() {
	if p.run.state == running {
		p.suspectEnd(p.term.Offset())
	}
	p.commit()
}

// Exited tells the parser that the shell has ended, so that Close reports a
// command left open as Unknown rather than Unfinished.
func (p *Parser) Exited() { p.exited = true }

// Close ends the stream and gives the answers that are left. It never fails.
func (p *Parser) Close() error {
	if r := &p.run; r.state == running || r.state == prompted && p.guards && !r.vouched {
		p.suspectEnd(p.term.Pending())
		p.line.end() // whatever looked like one is output
		if !p.exited {
			r.cmd.Status = Unfinished
		}
	}
	p.commit()
	p.abandonLine(p.term.Offset(), true)
	p.commit()
	p.line.end()
	return nil
}

func (p *Parser) now() time.Duration { return p.timeAt(p.term.Offset()) }

func (p *Parser) at(offset int64) moment { return moment{offset, p.now(), p.cwd.path} }

// oscHook returns what reads an OSC. A method value would be one more call for
// each mark, and a copy inlined in New is not optimised.
//
//go:noinline
func (p *Parser) oscHook() func([]byte, int64, int64) {
	return func(payload []byte, start, end int64) {
		var m rawMark
		if !m.scan(payload) {
			p.cwd.read(payload)
			return
		}
		m.start, m.end = start, end
		switch m.name {
		case 'A':
			p.promptMark(&m)
		case 'P':
			if !p.cwd.read(payload) {
				p.property(&m)
			}
		case 'B', 'G':
			p.promptEnd()
		case 'F':
			p.line.carryOn()
		case 'E':
			if m.dialect == osc633 {
				p.commandLine(&m)
			}
		case 'C':
			p.outputStart(&m)
		case 'D':
			p.commandEnd(&m)
		case 'k':
			// kitty's bash script sends no B, but brackets the end of its prompt.
			if string(m.args) == "end_suffix_kitty" {
				p.promptEnd()
			}
		}
	}
}

func (p *Parser) property(m *rawMark) {
	key, value, _ := bytes.Cut(m.args, []byte("="))
	switch string(key) {
	case "k":
		p.promptMark(m)
	case NonceKey:
		p.nonceMark(value, m.start)
	case "IsWindows":
		p.windows, p.pwsh = string(value) == "True", string(value) == "False"
	case "HasRichCommandDetection":
		// A script is starting: in a nested shell, or in a log that is being printed.
		p.run.doubted = true
	}
}
