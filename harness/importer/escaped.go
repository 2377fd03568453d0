package importer

import (
	"bytes"
	"regexp"

	"github.com/shellac-harness/shellac/cast"
)

// escapes lists the ways in which ESC is written out.
func escapes() []string {
	return []string{`\x1b`, `\x1B`, `\u001b`, `\u001B`, `\u{1b}`, `\e`, `\E`, `\033`, `\33`, `^[`, "␛"}
}

// findEscapedMark returns the offset of the first mark that is written out, or -1.
func findEscapedMark(text []byte) int { return findAfterEscape(text, `]633`, `]133`, `\]633`, `\]133`) }

// findEscaped also takes text that has lost its marks, which may be the bug.
func findEscaped(text []byte) int {
	at := findEscapedMark(text)
	if at < 0 && !matches(`\A\s*\[\s*\d[\d.]*\s*,\s*"`, text[:min(len(text), 100)]) {
		at = max(findAfterEscape(text, `[?2004`, `\[\?2004`, `]0;`, `[0m`, `[K`), bytes.Index(text, []byte(rooTag)))
	}
	return at
}

func findAfterEscape(text []byte, follows ...string) int {
	first := -1
	for _, follow := range follows {
		for from := 0; ; {
			i := bytes.Index(text[from:], []byte(follow))
			if i < 0 || first >= 0 && from+i > first {
				break
			}
			if n := escapeBefore(text[:from+i]); n > 0 {
				first = from + i - n
				break
			}
			from += i + 1
		}
	}
	return first
}

func escapeBefore(text []byte) int {
	for _, escape := range escapes() {
		if bytes.HasSuffix(text, []byte(escape)) {
			return len(escape)
		}
	}
	return 0
}

const rooTag = "<preOutput>"

// escapedText reads a stream that was written out as a program's string, or by
// cat -v. How it is laid out is taken from the line of its first mark.
type escapedText struct {
	*pass
	unescaper
	carets bool
	// twice says that the escaped text was put in a string of its own.
	twice bool
	// quoted says that the stream is in quotes, after a label such as "data:".
	quoted bool
	label  []byte
	// dollars says that cat -A has ended each line with $.
	dollars bool
	// newline is what the end of a line stands for: nothing, where line feeds are escaped.
	newline string
	// returns says that the stream has its carriage returns.
	returns bool
}

func readEscaped(p *pass) {
	at := max(findEscaped(p.head), 0)
	fence := newFenced(p.head, at)
	e := &escapedText{pass: p}
	e.learn(at, fence)
	t, logged := p.terminal(only), regexp.MustCompile(`^\W{0,2}(?:\d{4}-\d\d-\d\d[ T][\d:.Z]+\W{1,3})?\[(?i:trace|debug|info|warn|warning|error)\] `)
	// Lines with no escape are the stream's only if it goes on after them.
	var plain []byte
	for line := range p.lines(false) {
		if !fence.keeps(line) {
			continue
		}
		text, ok := e.body(line)
		bare := !e.quoted && !bytes.ContainsAny(text, `\^␛`)
		if !ok || bare && (!t.used || logged.Match(line)) {
			continue
		}
		if bytes.Contains(line, []byte(rooTag)) {
			t, plain = p.open(only), plain[:0]
		}
		if plain = append(plain, e.decode(text)...); bytes.HasSuffix(line, []byte("\n")) {
			plain = append(plain, e.newline...)
		}
		if !bare || e.newline != "" || len(plain) > readBytes {
			p.emit(t, 0, cast.Output, plain)
			plain = plain[:0]
		}
	}
	if e.carets {
		p.note("cat -v writes a control character and its two-letter name alike, so text such as ^[ or ^M was taken for the control")
	}
}

func (e *escapedText) learn(at int, fence fenced) {
	head := e.head
	line, _, _ := bytes.Cut(head[bytes.LastIndexByte(head[:at], '\n')+1:], []byte("\n"))
	e.carets = bytes.HasPrefix(head[at:], []byte("^[")) || bytes.HasPrefix(head[at:], []byte("␛"))
	e.twice = !e.carets && at > 0 && head[at-1] == '\\' && escapeBefore(head[:at-1]) == 0 && escapeBefore(head[:max(at-2, 0)]) == 0
	e.fish = bytes.Contains(head, []byte(`\e\]`)) || bytes.Contains(head, []byte(`\e\[`))
	if label, _, ok := unquote(line); ok && !e.carets && !e.fish {
		e.quoted, e.label = true, withoutDigits(label)
	}
	e.dollars = e.carets && bytes.Contains(head, []byte("^M$")) && !bytes.Contains(head, []byte("^M\n")) && !bytes.Contains(head, []byte("^M\r"))

	var lines, feeds, pairs int
	e.returns = true
	returns := false
	for line := range bytes.Lines(head) {
		if text, ok := e.body(line); fence.keeps(line) && ok && bytes.ContainsAny(text, `\^␛`) {
			text = e.decode(text)
			lines, feeds, pairs = lines+1, feeds+bytes.Count(text, []byte("\n")), pairs+bytes.Count(text, []byte("\r\n"))
			returns = returns || bytes.HasSuffix(text, []byte("\r")) || pairs > 0
		}
	}
	switch e.returns, e.inMark = returns, false; {
	case e.quoted || !e.carets && (pairs > 0 || feeds > 0 && 2*feeds >= lines):
	case returns:
		e.newline = "\n"
	default:
		e.newline = "\r\n"
	}
}

// body returns the part of a line that is the stream, if any is.
func (e *escapedText) body(line []byte) ([]byte, bool) {
	line = bytes.TrimRight(line, "\r\n")
	if e.quoted {
		label, text, ok := unquote(line)
		return text, ok && (bytes.Equal(withoutDigits(label), e.label) || len(bytes.TrimSpace(label)) == 0 || findEscapedMark(text) >= 0 && !bytes.Contains(e.label, []byte(rooTag)))
	}
	if e.dollars {
		line = bytes.TrimSuffix(line, []byte("$"))
	}
	if _, after, ok := bytes.Cut(line, []byte(rooTag)); ok {
		line = after
	}
	line, _, _ = bytes.Cut(line, []byte("</preOutput>"))
	return line, true
}

// unquote returns the string that a line ends in, and what comes before it.
func unquote(line []byte) (label, text []byte, ok bool) {
	line, _, _ = bytes.Cut(line, []byte("</preOutput>"))
	if i := bytes.LastIndex(line, []byte("... ")); i > 0 && bytes.HasSuffix(bytes.TrimSpace(line), []byte(" more characters")) {
		line = line[:i] // Node.js cuts a long string
	}
	line = bytes.TrimRight(line, " \t\r,+;)]}")
	if len(line) < 2 || bytes.IndexByte([]byte("\"'`"), line[len(line)-1]) < 0 {
		return nil, nil, false
	}
	// The string starts at the last quote of its kind that is not escaped.
	quote, text := line[len(line)-1], line[:len(line)-1]
	for end := len(text); ; {
		if end = bytes.LastIndexByte(text[:end], quote); end < 0 {
			return nil, nil, false
		} else if end == 0 || text[end-1] != '\\' {
			return text[:end], text[end+1:], findEscaped(text[:end]) < 0 || bytes.HasSuffix(text[:end], []byte(rooTag))
		}
	}
}

func withoutDigits(text []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, text)
}

func (e *escapedText) decode(text []byte) []byte {
	if e.carets {
		return uncaret(text)
	}
	if e.twice {
		text = new(unescaper).unescape(text)
	}
	if text = e.unescape(text); !e.returns {
		return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text
}
