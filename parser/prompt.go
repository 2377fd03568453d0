package parser

import (
	"bytes"
	"strings"

	"github.com/shellac-harness/shellac/parser/vt"
)

// This file has the events that move a line along, and the rules for a line
// that ends without a C.

// promptMark reads an A, or the 133;P that stands for one, of any kind.
func (p *Parser) promptMark(m *rawMark) {
	kind, _ := m.option("k=")
	switch kind, _ = cutArg(kind); string(kind) {
	case "r":
	case "s", "c":
		p.line.carryOn()
	default:
		p.promptStart(m.start)
	}
}

func (p *Parser) promptStart(offset int64) {
	if p.run.state == idle {
		p.abandonLine(offset, false)
	} else {
		p.promptInRun(offset)
	}
	p.prompts = true
	p.line.begin()
	p.claim.made = false
}

func (p *Parser) promptEnd() {
	// fish 4 and doubled scripts repeat B; one that a subshell prints is not a prompt's.
	if p.line.state != submitted || p.line.repaint > 0 {
		p.line.anchor()
	}
}

func (p *Parser) key(tok vt.Token) {
	if tok.Kind == vt.Text || tok.Kind == vt.Control {
		atPrompt := p.line.state == prompting || p.line.state == editing
		if atPrompt && (p.term.BracketedPaste() || !p.pastes) && (!p.guards || p.run.vouched) {
			p.commit()
		}
		if _, col := p.term.Cursor(); p.line.state == prompting && p.keys.caughtUp(bytes.Count(p.line.earlier, []byte{'\n'})) && col > 0 {
			p.line.anchor()
		}
		if p.line.state == editing && p.run.state == idle {
			p.keys.reachEditor()
		}
	}
	p.keys.read(tok)
}

// paste follows bracketed paste, which is on exactly while an editor reads.
func (p *Parser) paste(on bool) {
	l := &p.line
	if p.term.AltScreen() {
		return
	}
	if !on {
		p.editorReleased()
		return
	}
	if p.run.state == ended && !p.run.doubted {
		p.commit()
	}
	p.pastes = p.pastes || p.run.state == idle
	l.suggests = p.pastes
	_, col := p.term.Cursor()
	if l.state == submitted && !bytes.Contains(l.after(), []byte{'\n'}) && !l.eolMark && col > 0 {
		l.carryOn()
	}
	if l.state == noLine && p.run.state == idle {
		l.begin() // a prompt with no marks
	}
	if p.run.state != idle && l.state != submitted {
		p.run.edited = true
	}
	switch {
	case l.state == prompting && col > 0:
		l.anchor() // zsh turns it on once the prompt is drawn
	case l.state == editing:
		l.released = 0 // fish turns it off around a key binding
	}
}

func (p *Parser) editorReleased() {
	l := &p.line
	if l.state == submitted && l.readline && p.run.state == idle {
		p.continuedUnmarked()
	}
	if l.state != prompting && l.state != editing {
		return
	}
	l.released = p.term.Offset()
	l.read()
	if l.fed && p.term.OnFreshRow() {
		l.readline = true
		p.submit()
	}
}

// continuedUnmarked takes one more piece of a line from below it: readline has
// read again, behind a continuation prompt with no marks.
func (p *Parser) continuedUnmarked() {
	l := &p.line
	more, ok := cutContinuation(l.after())
	if !ok {
		return
	}
	more = bytes.Clone(trimEnd(more))
	l.carryOn()
	l.state, l.readline, l.piece = submitted, true, more
	l.shown = -1
	p.out.start(p.term.Offset())
}

func (p *Parser) lineFeed() {
	if l := &p.line; l.state == prompting || l.state == editing {
		l.fed = true
		if !p.term.BracketedPaste() && (l.state == editing || l.released != 0) && p.term.OnFreshRow() {
			// zsh sends nothing but the newline once it has let go, and the line was read then.
			if l.released == 0 || p.term.Offset()-l.released > int64(len("\r\r\n")) {
				l.read()
			}
			p.submit()
		}
	}
}

// submit notes that the line has left the editor. What follows may already be output.
func (p *Parser) submit() {
	l := &p.line
	l.state, l.moment = submitted, p.at(p.term.Offset())
	if p.run.state == idle {
		p.out.start(l.offset)
	}
}

// eolMark is zsh's sign that it is done with a line, ahead of its prompt hooks.
func (p *Parser) eolMark() {
	switch r := &p.run; {
	case r.state == idle:
		p.zsh, p.line.eolMark = true, p.line.state != noLine
		p.line.spoke = !p.guards && commandsOwn(p.line.after())
		if p.line.state == submitted && p.out.on && !p.opts.Raw {
			p.out.hold(p.term.Offset())
		}
	case r.state == running && p.zsh && !p.guards && !p.opts.Raw:
		p.out.hold(p.term.Offset())
		r.held = true
	}
}

// cancelled reports whether Ctrl+C ended a line: by the keys, or by the ^C that
// editors print, unless those two characters were typed.
func (p *Parser) cancelled(text string) bool {
	return p.keys.cancel || strings.HasSuffix(text, "^C") && !bytes.HasSuffix(p.keys.line(), []byte("^C"))
}

// refused reports whether the screen or the keys show that a line did not run.
func (p *Parser) refused(text string) bool {
	l := &p.line
	return l.state != submitted || blank(text) || p.cancelled(text) || rejection(l.after())
}

// abandonLine answers for a line that neither C nor D followed: a new prompt
// came, or at last the end of the stream.
func (p *Parser) abandonLine(offset int64, last bool) {
	l := &p.line
	if l.state != submitted && (!last || len(l.earlier) == 0) {
		return
	}
	text, _ := p.commandText()
	status := Unknown
	switch {
	case l.screen.Redrawn() && !last:
		p.out.stop()
		return
	case p.refused(string(text)), p.guards && !last:
		status = NotRun
	case p.starts && !last && !l.spoke && (!l.readline || !startsInSubshell(string(text))):
		status = NotRun
	case last && p.term.BracketedPaste():
		status = NotRun // it waits at a continuation prompt
	}
	if len(text) > 0 || !last {
		p.answerLine(string(text), status, nil, offset, offset)
	}
}

// endWithoutStart reads a D that no C came before.
func (p *Parser) endWithoutStart(m *rawMark, exit *int) {
	l := &p.line
	if l.state != submitted {
		// A D at start-up, a repeated one, or one that a theme sends from its prompt.
		return
	}
	shown, claimed := p.commandText()
	text, status := string(shown), Finished
	switch {
	case p.refused(text), p.guards:
		status = NotRun
	case m.start == l.released && !claimed:
		status = NotRun // nu, on Ctrl+C: a D;0 the moment that its editor lets go
	case l.eolMark && !l.spoke && (p.starts || exit == nil):
		status = NotRun // zsh always sends C for what it runs
	}
	p.answerLine(text, status, exit, m.start, m.end)
	p.run.startedBy, p.run.endedBy = m.dialect, m.dialect
}

// answerLine gives the answer for a line whose output, if any, came with no C.
func (p *Parser) answerLine(text string, status Status, exit *int, outputEnd, end int64) {
	l := &p.line
	if l.state != submitted {
		l.moment = p.at(outputEnd)
	}
	r := &p.run
	*r = run{state: ended, began: l.time, ended: p.now(), edited: p.term.BracketedPaste()}
	r.cmd = Command{Command: text, Status: status, Exit: exit, Cwd: l.cwd, Start: l.offset, End: end}
	switch {
	case status == NotRun:
		r.cmd.Output = p.message()
	case !p.out.on: // the command before was still open when this one began
		r.early = l.said()
		p.out.start(outputEnd)
		p.out.hold(outputEnd)
	case !l.eolMark || p.opts.Raw:
		p.out.hold(outputEnd)
	}
	if r.endLen = p.out.heldLen; status == Unknown {
		r.state = prompted
	}
	p.takeLine(text)
	if status == NotRun {
		p.commit()
	}
}

// message returns what the shell said in refusing the line, if it did.
func (p *Parser) message() string {
	if !rejection(p.line.after()) {
		return ""
	}
	clip := vt.Clip{Limit: p.opts.limit()}
	_, _ = clip.Write([]byte(p.line.said()))
	text, _ := clip.Text()
	return text
}

// takeLine ends the line, now that text has been made of it.
func (p *Parser) takeLine(text string) {
	p.keys.take(text)
	p.line.end()
	p.claim.made = false
}
