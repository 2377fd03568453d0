package parser

import (
	"bytes"
	"strings"
	"time"
)

// runState is how far a command has got.
type runState uint8

const (
	idle     runState = iota // there is none
	running                  // its C has come
	prompted                 // a prompt has come without a D: the D was lost, or the prompt printed
	ended                    // a D has come; a later one may yet show that it was printed
)

// A run is a command from its start until its answer is given.
type run struct {
	state        runState
	cmd          Command
	began, ended time.Duration
	announced    bool // OnStart has been called

	startedBy dialects // those that sent C
	endedBy   dialects // the one whose D stands
	endLen    int64    // the length of the output at that D
	seconded  bool     // another D with a code came straight after it
	nonce     []byte   // on its E
	hasE      bool

	hollow     bool   // the script made it up, for a line that it saw nothing of
	unprompted bool   // its C came with no prompt before it
	unnamed    bool   // nothing but its C says that a command ran
	vague      bool   // its text is a guess, or the screen had no room for it
	inEditor   bool   // the editor never let go of the line
	early      string // text ahead of C that is its output if no other comes
	held       bool   // its output has ended ahead of its D, as at zsh's end-of-line mark

	edited  bool // a line editor has been at work at the prompt where it seems to end
	doubted bool // its output holds marks that seem to be printed
	foreign bool // … and the last E among them had another's nonce
	vouched bool // the nonce has come, so the next marks are the shell's own
}

// nonceMark reads the nonce that Shellac's scripts send.
func (p *Parser) nonceMark(nonce []byte, offset int64) {
	r := &p.run
	// One that first appears inside a command is a nested shell's, or a log's.
	own := r.state == idle || !p.guards && bytes.Equal(nonce, r.nonce)
	// Ahead of the first prompt, it is that of a script which was given no nonce.
	if (p.opts.Nonce == "" || !p.guards && !p.prompts && r.state == idle) && own && p.nonce != string(nonce) && len(nonce) > 0 {
		p.nonce = string(nonce)
	}
	if !p.isNonce(nonce) {
		r.doubted = true
		return
	}
	p.guards, r.vouched = true, true
	if r.state == prompted {
		r.state = running
	}
	if r.state == running && p.opts.Raw && !r.hollow {
		p.out.hold(offset) // The mark is the script's, and its secret.
		r.held = true
	}
}

func (p *Parser) isNonce(nonce []byte) bool { return p.nonce != "" && p.nonce == string(nonce) }

// commandLine reads an E.
func (p *Parser) commandLine(m *rawMark) {
	r, c := &p.run, &p.claim
	c.readE(m.args)
	if r.state == idle {
		return
	}
	r.foreign = p.foreignLine()
	if r.state == running && r.edited && !p.guards && len(r.nonce) > 0 && bytes.Equal(r.nonce, c.nonce) {
		p.suspectEnd(m.start) // the shell has read another line, and its prompt hook is gone
		p.commit()
		return
	}
	switch {
	case r.state == running:
		p.lateLine()
	case p.guards && p.isNonce(c.nonce), !p.printed():
		p.commit()
		return
	default:
		r.doubted = true
	}
	c.made = false
}

// foreignLine reports whether the nonce on an E shows it to be another shell's.
func (p *Parser) foreignLine() bool {
	r, c := &p.run, &p.claim
	if len(c.nonce) == 0 || c.severalLines() {
		return len(r.nonce) > 0 && !c.empty() && !r.edited && (r.doubted || r.state == prompted)
	}
	// An E straight after a D may be the first that the shell has sent.
	return !bytes.Equal(r.nonce, c.nonce) && !p.isNonce(c.nonce) && (len(r.nonce) > 0 || r.doubted || r.state != ended)
}

// lateLine reads an E that follows its C, as when fish 4 sends its own C first.
func (p *Parser) lateLine() {
	r, c := &p.run, &p.claim
	if p.guards && !r.hasE && r.startedBy&osc633 == 0 && p.isNonce(c.nonce) {
		// What came since the shell's own C is from hooks that ran ahead of the script's.
		p.out.start(p.term.Offset())
		p.out.flowing = true
	}
	if r.hasE || c.empty() || p.guards && !p.isNonce(c.nonce) || p.out.text.Len() > 0 {
		r.doubted = r.doubted || r.foreign
		return
	}
	r.hasE, r.foreign = true, false
	if r.cmd.Command != string(c.text) {
		shown := []byte(r.cmd.Command)
		if !r.vague && !sameText(shown, c.text) && !trailed(shown, c.text, p.pastes) {
			return
		}
		r.cmd.Command = string(c.lines())
	}
	r.cmd.Trusted, r.unnamed = p.isNonce(c.nonce), false
	r.nonce = append(r.nonce[:0], c.nonce...)
}

// printed reports whether the start of another command, met inside this one or
// just after its D, is only text that this one printed.
func (p *Parser) printed() bool {
	r := &p.run
	if p.guards {
		return !r.vouched
	}
	// No key was pressed, or no editor ran at the prompt, though this shell has one.
	return r.foreign || (r.doubted || r.state == prompted) && (p.keys.silent() || p.pastes && !r.edited)
}

// outputStart reads a C.
func (p *Parser) outputStart(m *rawMark) {
	switch r := &p.run; {
	case r.state == running:
		// Both dialects, or the next of several pasted lines.
		r.startedBy |= m.dialect
		return
	case r.state != idle && p.printed():
		r.doubted = true
		p.line.end()
		return
	case r.state != idle:
		p.commit()
	case r.hollow && r.startedBy&m.dialect == 0 && p.line.state == noLine && !p.claim.made:
		return // the same empty execution again, from a theme's own marks
	}
	p.start(m)
}

func (p *Parser) start(m *rawMark) {
	l, c, r := &p.line, &p.claim, &p.run
	c.readC(m)
	if l.state == prompting || l.state == editing {
		l.read()
	}
	shown, claimed := p.commandText()
	// Shellac's scripts send a line only if it runs, and whole: rows below it are a
	// hook's. With no marks on the prompt, the screen cannot say where it began.
	sworn := p.guards && c.made && !c.empty() && p.isNonce(c.nonce)
	if sworn && !claimed && (!p.prompts || showsLines(shown, c.text, true)) {
		shown, claimed = c.text, true
	}
	text := p.store.keep(view(shown))
	nonce := r.nonce[:0]
	*r = run{}
	r.state, r.began, r.startedBy, r.nonce = running, p.now(), m.dialect, nonce
	r.cmd.Command, r.cmd.Status, r.cmd.Cwd, r.cmd.Start = text, Unfinished, p.cwd.path, m.start
	r.hasE = c.made && c.inE
	r.hollow = l.eolMark && !l.spoke && !sworn || c.empty() && !p.ranUnseen(text)
	r.unprompted = l.state == noLine
	r.unnamed = !c.made && l.state != noLine && (text == "" || p.cancelled(text))
	r.inEditor = l.state == editing && (!l.fed || p.term.BracketedPaste())
	r.vague = text == "" || !claimed && (l.prompted || l.partial() || l.elided())
	if r.hasE && (claimed || !bytes.HasSuffix(shown, c.nonce)) {
		r.nonce = append(r.nonce, c.nonce...)
	}
	r.cmd.Trusted, p.starts = claimed && p.isNonce(c.nonce), p.starts || !r.unprompted
	p.startOutput(m)
	if r.hollow && r.inEditor {
		// fish 4 draws no new prompt after Ctrl+C.
		p.keys.takeLines(0)
		c.made = false
	} else {
		p.takeLine(text)
	}
	if !r.hollow && !r.unnamed && (!r.unprompted || !p.prompts) {
		p.announce()
	}
	// Raw bytes settle at the end of each write, which must not decide whether a command is announced.
	p.out.flowing = p.out.flowing && (r.announced || !p.opts.Raw)
}

// ranUnseen reports whether a line ran although its E is empty. VS Code's bash
// script sees nothing of a subshell or a function's definition, and has no text
// for any command when history is off.
func (p *Parser) ranUnseen(text string) bool {
	return !p.guards && (p.line.readline || p.line.spoke || !p.pastes && !p.zsh) && !p.refused(text)
}

// startOutput decides what to make of text between the line and its C.
func (p *Parser) startOutput(m *rawMark) {
	l, r := &p.line, &p.run
	early := l.state == submitted && p.out.on && !p.guards && (!l.eolMark || l.spoke)
	switch {
	case r.hollow:
		r.cmd.Status, r.cmd.Output = NotRun, p.message()
	case early && (p.claim.empty() || l.spoke || (l.readline || !p.pastes) && startsInSubshell(r.cmd.Command)):
		r.cmd.Start, r.began, r.cmd.Cwd = l.offset, l.time, l.cwd
		p.out.flowing, r.held = true, l.eolMark && !p.opts.Raw
		return
	case l.state == submitted && !p.out.on && startsInSubshell(r.cmd.Command):
		r.early = l.said()
	case early && !p.opts.Raw && !p.pastes && !p.zsh && !strings.Contains(r.cmd.Command, "\n"):
		r.early, _ = p.out.soFar()
	}
	p.out.start(m.end)
	p.out.flowing = !r.hollow
}

// commandEnd reads a D.
func (p *Parser) commandEnd(m *rawMark) {
	r := &p.run
	code, _ := cutArg(m.args)
	if l := &p.line; r.state == prompted && !r.doubted && !p.guards && l.state == submitted && l.released != 0 && len(l.text()) > 0 {
		p.commit() // this D is for the line that was typed since
	}
	switch {
	case r.state == idle:
		p.endWithoutStart(m, p.store.exit(code))
		return
	case p.guards && !r.vouched && !r.hollow:
		return
	case r.state == ended && !p.supersedes(m, code):
		return
	}
	// A theme may send D from inside its prompt, after A.
	inPrompt := r.state == prompted && p.line.state == prompting
	if r.hollow && r.cmd.Status == NotRun && len(code) > 0 && p.out.text.Len() > 0 && !p.zsh {
		// The E was empty, yet something printed and has a code.
		r.hollow, r.cmd.Status = false, Finished
	}
	if !r.hollow && !inPrompt && (!r.held || r.state != running && r.state != ended) {
		p.out.hold(m.start)
		if p.pwsh && !p.guards {
			// pwsh ends the output's last row. What follows is from a function
			// that wraps the prompt, as a virtual environment's does.
			p.out.dropLastRow()
		}
	}
	r.state, r.ended, r.endedBy, r.endLen, r.held = ended, p.now(), m.dialect, -1, false
	r.cmd.Exit, r.cmd.End, r.edited = p.store.exit(code), m.end, p.term.BracketedPaste()
	if r.cmd.Status != NotRun {
		r.cmd.Status = Finished
	}
	if r.vouched || r.hollow || inPrompt && !r.doubted {
		p.commit()
	} else {
		r.endLen = p.out.heldLen
	}
	if p.line.state != noLine && !inPrompt && (!r.hollow || !r.inEditor) {
		p.line.end()
	}
}

// supersedes reports whether a second D replaces the first.
func (p *Parser) supersedes(m *rawMark, code []byte) bool {
	r := &p.run
	switch {
	case r.doubted:
		return (m.dialect&r.startedBy != 0 || m.dialect == r.endedBy) && (len(code) > 0 || p.out.text.Len() > r.endLen)
	case m.dialect != r.endedBy:
		// The same end, in the other dialect.
		if r.endedBy&r.startedBy == 0 {
			return true
		}
		if r.cmd.Exit == nil {
			r.cmd.Exit = p.store.exit(code)
		}
		return false
	case r.seconded && len(code) == 0:
		return false // kitty's fish script sends one more from its prompt hook
	case p.out.text.Len() > r.endLen || strings.Contains(r.cmd.Command, "33;D"):
		return true // the first was printed
	}
	// Two in a row: a second hook sees the first one's status, so a failure stands.
	r.seconded = len(code) > 0
	return len(code) > 0 && (r.cmd.Exit == nil || *r.cmd.Exit == 0)
}

// promptInRun reads the start of a prompt while a command has no answer yet.
func (p *Parser) promptInRun(offset int64) {
	r := &p.run
	switch {
	case r.state == ended && r.doubted:
	case r.state == prompted && !r.vouched && (r.edited || !p.pastes):
	case r.state == ended:
		if p.windows && r.endLen == 0 {
			p.out.hold(offset) // ConPTY passes marks on at once, and paints text later
		}
		p.commit()
	case r.state == running && r.unprompted && !p.guards && (p.prompts && !r.announced || p.out.text.Len() == 0):
		// bash's DEBUG trap fired for a prompt hook, not for a command.
		if r.state, r.cmd.Status, r.cmd.End = ended, NotRun, offset; r.announced {
			p.commit()
		}
		r.state = idle
		p.out.stop()
	default:
		p.suspectEnd(offset)
		if r.vouched || r.hollow || r.unnamed && p.out.text.Len() == 0 {
			p.commit()
		}
	}
}

// suspectEnd notes that the command may have ended at offset, with no D.
func (p *Parser) suspectEnd(offset int64) {
	r := &p.run
	if !r.hollow && (!r.held || r.state != running) {
		p.out.hold(offset)
	}
	r.state, r.ended, r.cmd.End, r.held = prompted, p.now(), offset, false
	r.edited = p.term.BracketedPaste()
	if r.cmd.Status != NotRun {
		r.cmd.Status = Unknown
	}
}

// commit gives the answer for a command that is no longer running.
func (p *Parser) commit() {
	r := &p.run
	if r.state != prompted && r.state != ended {
		return
	}
	cmd := &r.cmd
	if cmd.Status == NotRun {
		p.out.stop()
	} else {
		cmd.Output, cmd.Omitted = p.out.finish(&p.store)
		p.judge()
	}
	if cmd.Status == NotRun {
		cmd.Exit, cmd.Command = nil, strings.TrimSuffix(cmd.Command, "^C")
	} else {
		cmd.Duration = seconds(r.ended - r.began)
		p.announce()
	}
	r.state, r.doubted, r.vouched = idle, false, false
	if p.opts.OnEnd != nil {
		p.opts.OnEnd(*cmd)
	}
}

// judge has the last word on whether a command ran, now that its output is known.
func (p *Parser) judge() {
	r, cmd := &p.run, &p.run.cmd
	switch {
	case cmd.Status == Unfinished:
	case (r.unnamed || cmd.Command != "" && blank(cmd.Command)) && cmd.Omitted == 0 && strings.TrimSpace(cmd.Output) == "":
		// powerlevel10k gives such a line 130 or the last command's code.
		cmd.Status, cmd.Output = NotRun, ""
	case !p.guards && cmd.Exit != nil && parserError(cmd.Output, *cmd.Exit):
		cmd.Status = NotRun
	case cmd.Output == "" && r.early != "":
		if cmd.Output = r.early; p.opts.OnOutput != nil {
			p.deliver(r.early)
		}
	}
}

// announce calls OnStart, once.
func (p *Parser) announce() {
	if r := &p.run; !r.announced {
		if r.announced = true; p.opts.OnStart != nil {
			p.opts.OnStart(Command{Command: r.cmd.Command, Status: Unfinished, Cwd: r.cmd.Cwd, Trusted: r.cmd.Trusted, Start: r.cmd.Start})
		}
	}
}

func (p *Parser) deliver(text string) {
	if p.run.state != idle {
		p.announce()
	}
	p.opts.OnOutput(text)
}
