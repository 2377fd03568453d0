package parser

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
)

// This file holds what the parser knows of how shells look.

// promptEnds are the characters that prompts commonly end in.
const promptEnds = "$#%>❯➜»λ›→▶⟩❱➤∙"

// stripPrompt guesses where the prompt ends: in the last row that seems to have
// one. It is the last resort, for a prompt whose end nothing marked.
func stripPrompt(text []byte) []byte {
	for end := len(text); end >= 0; {
		start := bytes.LastIndexByte(text[:end], '\n') + 1
		if n := promptLen(text[start:end]); n > 0 {
			return bytes.TrimLeft(text[start+n:], " ")
		}
		end = start - 1
	}
	return text[bytes.LastIndexByte(text, '\n')+1:]
}

func promptLen(row []byte) int {
	const powerline = "\ue0b0 " // ends each segment of a prompt
	if i := bytes.LastIndex(row, []byte(powerline)); i >= 0 {
		return i + len(powerline)
	}
	for n := 0; ; {
		i := bytes.IndexAny(row[n:], promptEnds)
		if i < 0 {
			return 0
		}
		_, size := utf8.DecodeRune(row[n+i:])
		if n += i + size; n == len(row) || row[n] == ' ' {
			return n
		}
	}
}

// cutContinuation takes a default continuation prompt off a row: bash's "> ",
// pwsh's ">> ", zsh's "for dquote> " or nu's "::: ".
func cutContinuation(row []byte) (rest []byte, ok bool) {
	if rest, ok := bytes.CutPrefix(row, []byte("::: ")); ok {
		return rest, true
	}
	prompt, rest, ok := bytes.Cut(row, []byte("> "))
	if !ok || bytes.HasSuffix(prompt, []byte(" ")) || len(bytes.Trim(prompt, "abcdefghijklmnopqrstuvwxyz >")) > 0 {
		return row, false
	}
	return rest, true
}

// blank reports whether text has nothing to run: only space and comments.
func blank(text string) bool {
	for {
		if text = strings.TrimSpace(text); !strings.HasPrefix(text, "#") {
			return text == ""
		}
		_, text, _ = strings.Cut(text, "\n")
	}
}

// rejection reports whether text is a shell's refusal to run a line. A script
// that fails in the same way is named in the message, or has its line given.
func rejection(text []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimLeft(text[:min(len(text), 1024)], "\n"), []byte{'\n'})
	shell, message, _ := strings.Cut(string(first), ": ")
	if !strings.HasSuffix(shell, "sh") || strings.Contains(shell, " ") {
		return false
	}
	for _, start := range [...]string{"syntax error", "unexpected ", "parse error", "event not found", "conditional binary operator"} {
		if strings.HasPrefix(message, start) {
			return true
		}
	}
	for _, end := range [...]string{": event not found", ": bad word specifier", ": substitution failed", ": unrecognized history modifier"} {
		if strings.HasSuffix(message, end) {
			return true
		}
	}
	return strings.TrimPrefix(shell, "-") == "fish"
}

// commandsOwn reports whether the text below a line in zsh came from a command:
// it is neither zsh's message, nor a continuation prompt, nor an echoed Ctrl+C.
func commandsOwn(text []byte) bool {
	text = bytes.TrimLeft(text[:min(len(text), 1024)], " \n")
	_, continued := cutContinuation(text)
	return len(text) > 0 && !continued && !bytes.HasPrefix(text, []byte("zsh: ")) && !bytes.HasPrefix(text, []byte("^C"))
}

// parserError reports whether what came between C and D is a shell's refusal to
// parse the line. VS Code's pwsh script then sends the code 0, and nu sends 1.
func parserError(output string, exit int) bool {
	if rest, ok := strings.CutPrefix(output, "ParserError:"); ok {
		return exit == 0 && strings.HasPrefix(strings.TrimSpace(rest), "Line |")
	}
	return strings.HasPrefix(output, "Error: nu::parser::") && strings.Contains(output, "entry #")
}

// startsInSubshell reports whether bash may run part of a command before its
// DEBUG trap fires: it does not for a subshell, nor for a compound command that
// is in a pipeline or in the background.
func startsInSubshell(text string) bool {
	for range 8 {
		text = strings.TrimLeft(text, " \t\n")
		word, rest, _ := strings.Cut(text, " ")
		switch word {
		case "time", "!":
			text = rest
		case "{", "if", "while", "until", "for", "case":
			return strings.ContainsAny(rest, "(|&")
		default:
			return strings.HasPrefix(text, "(")
		}
	}
	return false
}

// unquote undoes the shell's printf %q, in which kitty's scripts send a line.
func unquote(s string) string {
	var b strings.Builder
	for quote := byte(0); s != ""; {
		c, n := s[0], 1
		switch {
		case quote == 0 && strings.HasPrefix(s, "$'"):
			quote, n = '$', 2
		case c == '\'' && quote == 0:
			quote = c
		case c == '\'':
			quote = 0
		case c != '\\' || quote == '\'' || len(s) == 1:
			b.WriteByte(c)
		case quote == '$':
			n = unquoteEscape(&b, s)
		default:
			b.WriteByte(s[1])
			n = 2
		}
		s = s[n:]
	}
	return b.String()
}

// unquoteEscape writes the escape that s starts with inside $'…', and returns its length.
func unquoteEscape(b *strings.Builder, s string) int {
	r, multibyte, rest, err := strconv.UnquoteChar(s, '\'')
	switch {
	case s[1] == 'E' || s[1] == 'e':
		b.WriteByte(0x1b)
		return 2
	case err != nil:
		b.WriteByte(s[1])
		return 2
	case multibyte:
		b.WriteRune(r)
	default:
		b.WriteByte(byte(r))
	}
	return len(s) - len(rest)
}
