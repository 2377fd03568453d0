package doctor

import (
	"regexp"
	"slices"
	"strings"
)

// A block is lines that can be left out together, and leave code that parses.
type block struct {
	*script
	// from and to count lines from 0, and to is not included.
	from, to int
	// standIn takes its place, where a body must not be empty.
	standIn string
}

// A dialect is as much of a shell's grammar as it takes to keep blocks whole.
// The file may not parse, and that may be the very fault, so no parser is used.
type dialect struct {
	// opens, closes and divides are keywords, which count at the start of a command.
	opens, closes, divides []string
	// escape quotes the next character, and continues a line.
	escape byte
	noOp   string
	// guard is the format of a test of TERM_PROGRAM, and of the lines that it lets run.
	guard string
}

func dialectOf(family string) dialect {
	switch family {
	case "fish":
		return dialect{
			opens: strings.Fields("if for while function begin switch"), closes: []string{"end"}, divides: []string{"else", "case"}, escape: '\\',
			guard: "if test \"$TERM_PROGRAM\" != %s\n%s\nend",
		}
	case "pwsh":
		return dialect{divides: strings.Fields("else elseif catch finally param"), escape: '`', guard: "if ($env:TERM_PROGRAM -ne '%s') {\n%s\n}"}
	case "nu":
		return dialect{escape: '\\'}
	}
	return dialect{
		opens: strings.Fields("if for while until case select"), closes: strings.Fields("fi done esac"), divides: strings.Fields("then else elif do"),
		escape: '\\', noOp: ":", guard: "if [ \"${TERM_PROGRAM-}\" != %s ]; then\n%s\nfi",
	}
}

// shape is how one line sits in its file.
type shape struct {
	// before and after are the depths at its ends, and least the lowest in between.
	before, after, least int
	code                 bool
	// continues says that the next line is part of the same command.
	continues bool
	// divides says that it belongs to the enclosing block, as an else does.
	divides bool
	// arm says that it starts an arm of a case, and armEnd that it ends one.
	arm, armEnd bool
}

// scanner follows a file's quotes and nesting, a line at a time.
type scanner struct {
	dialect
	// open holds the keywords and brackets that are not closed.
	open []string
	// until ends the quote, comment or here-document that is open.
	until    string
	document bool
}

var commandFollows = strings.Fields("; ;; & && | || ( ) { } ! then do else elif and or not")

var (
	token    = regexp.MustCompile(`^(?:<<-?\s*\\?["']?[A-Za-z_]\w*["']?|<<<|<#|@["']\s*$|\$'|\$\{|;;|&&|\|\||[^\s;&|(){}<"'\\` + "`" + `$]+|.)`)
	braceful = regexp.MustCompile(`^\s*(?:if|for|while)\b.*(?:\)|\]\])\s*\{\s*$`)
)

func (s *scanner) scan(line string) (sh shape) {
	line = strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), "\r\n")
	sh.before, sh.least, sh.code = len(s.open), len(s.open), s.until != "" && s.until != "#>"
	if s.document {
		if s.document = strings.TrimSpace(line) != s.until; !s.document {
			s.until = ""
		}
		line = ""
	}
	// zsh also has these with braces, and no closing word.
	atStart, last, document := !braceful.MatchString(line), "", ""
	for line = s.skipQuoted(line); ; line = s.skipQuoted(line) {
		trimmed := strings.TrimLeft(line, " \t")
		// In $# and ${#x} it starts no comment.
		if trimmed == "" || trimmed[0] == '#' && (trimmed != line || last == "" || last == ";") {
			break
		}
		line = trimmed
		t := token.FindString(line)
		switch line = line[len(t):]; {
		case t == string(s.escape):
			sh.continues, line = line == "", line[min(len(line), 1):]
		case t == `"` || t == "'" || t == "$'" || t == "`":
			s.until = t
		case t == "${":
			s.open = append(s.open, "(")
		case s.escape == '`' && (t == "<#" || t[0] == '@' && line == "" && len(t) > 1):
			s.until = map[string]string{"<#": "#>", `@"`: `"@`, "@'": "'@"}[t[:2]]
		case s.noOp != "" && len(t) > 2 && strings.HasPrefix(t, "<<") && t != "<<<":
			document = strings.Trim(t, "<- \t\\\"'")
		default:
			s.nest(t, atStart, &sh)
		}
		sh.code = sh.code || t != "<#"
		// In fish, `else if` opens no second block.
		atStart = slices.Contains(commandFollows, t) && (t != "else" || s.noOp != "")
		last, sh.least = t, min(sh.least, len(s.open))
	}
	if document != "" {
		s.until, s.document = document, true
	}
	// The words of a list are no commands.
	inList := len(s.open) > 0 && s.open[len(s.open)-1] == "("
	sh.after, sh.continues = len(s.open), sh.continues || s.until != "" || inList || slices.Contains([]string{"&&", "||", "|"}, last)
	return sh
}

func (s *scanner) nest(t string, atStart bool, sh *shape) {
	depth := len(s.open)
	switch {
	case t == "(" || t == "{" || atStart && slices.Contains(s.opens, t):
		s.open = append(s.open, t)
	case t == ")" && depth > 0 && s.open[depth-1] == "case":
		sh.arm = sh.arm || depth == sh.before
	case t == ")" || t == "}" || atStart && slices.Contains(s.closes, t):
		s.open = s.open[:max(depth-1, 0)]
	case t == ";;":
		sh.armEnd = sh.armEnd || depth == sh.before
	case atStart && slices.Contains(s.divides, strings.ToLower(t)):
		sh.divides = sh.divides || depth <= sh.before && (!sh.code || s.noOp != "")
	}
}

// skipQuoted returns what follows the open quote or comment, if the line ends it.
func (s *scanner) skipQuoted(line string) string {
	end := strings.TrimPrefix(s.until, "$")
	// Only fish has escapes in single quotes.
	escapes := s.until == `"` || s.until == "$'" || s.until == "`" || s.until == "'" && slices.Contains(s.closes, "end")
	for i := 0; s.until != "" && !s.document && i < len(line); i++ {
		if escapes && line[i] == s.escape {
			i++
		} else if strings.HasPrefix(line[i:], end) {
			s.until = ""
			return line[i+len(end):]
		}
	}
	if s.until != "" {
		return ""
	}
	return line
}

func (d dialect) shapes(lines []string) (shapes []shape) {
	s := scanner{dialect: d}
	for _, line := range lines {
		shapes = append(shapes, s.scan(line))
	}
	return shapes
}

// whole returns a file as one block.
func whole(s *script) block { return block{script: s, from: -1, to: len(s.lines())} }

// inside returns the blocks that b is made of. For a whole file those are its top level.
func (d dialect) inside(b block) (blocks []block) {
	shapes, standIn := d.shapes(b.lines()), d.noOp
	if b.from < 0 {
		standIn = ""
	}
	depth := func(i int) int {
		if b.from < 0 {
			return 0
		}
		return max(shapes[i].before, shapes[b.from].before+1)
	}
	for i := b.from + 1; i < b.to; i++ {
		first := shapes[i]
		if !first.code || i > 0 && shapes[i-1].continues && b.from >= 0 || b.from >= 0 && (first.least < depth(i) || first.divides || first.arm != first.armEnd) {
			continue
		}
		end := i + 1
		for end < b.to && (shapes[end-1].after > first.before || shapes[end-1].continues || goesOn(b.lines()[end], shapes[end], d)) {
			end++
		}
		child := block{b.script, i, end, standIn}
		if first.arm {
			child.standIn = ""
		}
		blocks, i = append(blocks, child), end-1
	}
	return blocks
}

// goesOn reports whether a line belongs to the command before it, though that was complete.
func goesOn(line string, sh shape, d dialect) bool {
	return strings.TrimSpace(line) == "{" || d.escape == '`' && sh.divides
}
