package parser

import (
	"bytes"

	"github.com/shellac-harness/shellac/parser/vt"
)

// lineState is how far the shell has got with reading a line.
type lineState uint8

const (
	noLine    lineState = iota // no prompt since the last line
	prompting                  // a prompt has begun, and its end is not known
	editing                    // the prompt has ended
	submitted                  // the editor has gone on to a fresh row
)

// maxLine bounds the text of a command as read from the screen.
const maxLine = vt.MaxPayload

// A line is the command line on the screen, from its prompt until it runs. A
// continuation prompt starts another piece of it.
type line struct {
	screen vt.EditorCapture // of the present piece
	state  lineState

	anchored bool   // screen starts where the prompt ends
	earlier  []byte // the pieces before this one, each with its newline
	piece    []byte // this one, as it was when last read
	prompted bool   // piece starts with a prompt
	shown    int    // how much of the screen's text piece stands for; -1 if it came before
	buf      []byte

	fed      bool  // a line feed has come
	released int64 // the offset at which bracketed paste went off; 0 if it has not
	readline bool  // … after the newline, as readline and reedline do it
	repaint  int   // if a transient prompt is drawn after that, the lines that it has to repeat
	suggests bool  // the editor is of a kind that may show a suggestion after the cursor
	eolMark  bool  // zsh has gone on to its next prompt without running the line
	spoke    bool  // … or so it would seem, but something printed that was not zsh
	moment         // of the submission
}

// begin starts a line at a primary prompt.
func (l *line) begin() {
	repaint := 0
	if l.state != noLine && l.state != submitted {
		if repaint = l.repaint; l.released != 0 {
			repaint = 1 + bytes.Count(l.piece, []byte{'\n'})
		}
	}
	l.earlier = l.earlier[:0]
	l.eolMark, l.spoke = false, false
	l.startPiece(prompting)
	l.repaint = repaint
}

func (l *line) startPiece(state lineState) {
	l.screen.Restart()
	l.piece = l.piece[:0]
	l.state, l.anchored, l.shown = state, state == editing, 0
	l.fed, l.released, l.readline, l.prompted = false, 0, false, false
}

// anchor notes that the prompt ends at the cursor.
func (l *line) anchor() {
	if l.state == noLine {
		l.begin()
	}
	l.startPiece(editing)
}

// carryOn starts the next piece at a continuation prompt. The same mark comes
// when that prompt is drawn again, and from kitty inside a prompt of two lines.
func (l *line) carryOn() {
	switch {
	case l.state == noLine:
		return
	case l.state == submitted, l.anchored && bytes.HasSuffix(l.screen.Bytes(), []byte{'\n'}):
		if l.state != submitted {
			l.read()
		}
		if len(l.earlier) < maxLine {
			l.earlier = append(append(l.earlier, l.bare()...), '\n')
		}
	}
	l.startPiece(prompting)
}

func (l *line) end() {
	l.screen.Discard()
	l.earlier = l.earlier[:0]
	l.piece = l.piece[:0]
	l.state, l.repaint, l.eolMark, l.spoke, l.readline = noLine, 0, false, false, false
}

// read takes the piece from the screen. If the prompt has been drawn over since
// the editor let go, the piece as it was then is the better one.
func (l *line) read() {
	text := l.screen.Line()
	text = trimEnd(text[:min(len(text), maxLine)])
	l.shown, text = len(text), unspell(text)
	if l.screen.Redrawn() && !l.prompted && len(l.piece) > 0 && bytes.HasSuffix(text, l.piece) {
		return
	}
	l.piece = append(l.piece[:0], text...)
	l.prompted = !l.anchored || l.screen.Redrawn()
}

// partial reports that the line may have been too long for the screen, so that
// its editor could not reach all of it.
func (l *line) partial() bool { return len(l.piece) > 4*tailLen && l.screen.Scrolled() }

// elided reports that zsh has put dots for the start of such a line.
func (l *line) elided() bool { return bytes.HasPrefix(l.piece, []byte(">....")) }

// bare returns the piece without a prompt.
func (l *line) bare() []byte {
	if l.prompted {
		return stripPrompt(l.piece)
	}
	return l.piece
}

// text returns the line, valid until the next call.
func (l *line) text() []byte {
	if len(l.earlier) == 0 {
		return trimEnd(l.bare())
	}
	l.buf = append(append(l.buf[:0], l.earlier...), l.bare()...)
	return trimEnd(l.buf)
}

// after returns what has been printed below a submitted line.
func (l *line) after() []byte {
	if l.state != submitted {
		return nil
	}
	text := l.screen.Bytes()
	if l.shown < 0 {
		return text
	}
	_, rest, _ := bytes.Cut(text[min(l.shown, len(text)):], []byte{'\n'})
	return rest
}

// said is after as an answer's output. The capture's limit may have cut a character.
func (l *line) said() string { return string(bytes.ToValidUTF8(l.after(), nil)) }

// extend adds to the piece what was printed below it, where that is more of the
// line: an editor without bracketed paste gives no sign of when it is done.
func (l *line) extend() {
	if l.state != submitted || l.readline {
		return
	}
	for row := range bytes.Lines(l.after()) {
		more, ok := cutContinuation(row)
		if bytes.Count(l.piece, []byte{'\n'}) < l.repaint-1 {
			more, ok = row, true
		}
		if !ok || len(l.piece) > maxLine {
			return
		}
		l.piece = append(append(l.piece, '\n'), bytes.TrimSuffix(more, []byte{'\n'})...)
		l.shown += len(row)
	}
}

// trimEnd takes off the spaces and empty rows that the screen shows after a line.
func trimEnd(text []byte) []byte {
	for len(text) > 0 && (text[len(text)-1] == ' ' || text[len(text)-1] == '\n') {
		text = text[:len(text)-1]
	}
	return text
}
