package fuzz

import (
	"fmt"
	"strings"

	"github.com/shellac-harness/shellac/cast"
)

func (s *stream) press(keys string) {
	if s.keys {
		s.event(cast.Input, keys)
	}
}

func (s *stream) freshRow() {
	if s.midLine {
		s.say("\n")
	}
}

func (s *stream) drawPrompt(text string) {
	s.mark("A", "")
	s.say(text)
	s.mark("B", "")
}

// openLine draws the prompt, for a line editor that then reads.
func (s *stream) openLine() {
	if s.released == readlineReleases {
		s.write("\x1b[?2004h")
	}
	s.drawPrompt(s.prompt)
	s.write(s.right)
	if s.released == zleReleases {
		s.write("\x1b[?2004h")
	}
}

// How bash's and zsh's editors end a line.
const (
	readlineReleases = "\r\n\x1b[?2004l\r"
	zleReleases      = "\x1b[?2004l\r\r\n"
)

func (s *stream) closeLine() {
	if s.midLine = false; s.released == "" {
		s.write(crlf)
	}
	s.write(s.released)
}

// roomy reports that the prompt and the command are sure to fit in one row,
// with room to spare, so that an editor can move about in it.
func (s *stream) roomy() bool {
	const spare = 12
	return !strings.ContainsAny(s.prompt+s.command, "\n\t") && len(s.prompt)+len(s.command)+spare < s.size.Cols
}

// readLine writes the prompt, and the echo of the command.
func (s *stream) readLine() {
	for _, k := range s.picks {
		if k.stage == editing && s.roomy() {
			s.freshRow()
			k.apply(s, k.n)
		}
	}
	s.openLine()
	switch lines := strings.Split(s.command, "\n"); {
	case len(lines) > 1 && s.released != "" && !s.continued:
		s.press("\x1b[200~" + s.command + "\x1b[201~\r")
		s.say(s.command)
	case s.echo != nil:
		s.press(s.command + "\r")
		s.write(s.echo(s.command))
	default:
		for i, line := range lines {
			if i > 0 {
				s.closeLine()
				s.continuation()
			}
			s.press(line + "\r")
			s.say(line)
		}
	}
	if s.transient {
		s.write("\r\x1b[J")
		s.drawPrompt("❯ ")
		s.write(s.command)
	}
	s.closeLine()
}

func (s *stream) continuation() {
	if s.released != "" {
		s.write("\x1b[?2004h")
	}
	opens, closes := "133;A;k=s", "133;B"
	if s.speaks633() {
		opens, closes = "633;F", "633;G"
	}
	s.osc(opens)
	s.write("> ")
	s.osc(closes)
}

func promptTraits() []*trait {
	prompt := func(s *stream, text string) { s.prompt = text }
	echo := func(s *stream, how func(string) string) { s.echo = how }
	return append(at(prompting,
		oneOf("prompt-text", prompt, "% ", "# ", "> ", "dev@box:~$ ", "PS /home/dev> ", "(venv) $ ", "a > b $ ", "? ", "$", "[1] ~ "),
		oneOf("prompt-empty", prompt, ""),
		oneOf("prompt-colour", prompt, "\x1b[1;32m$\x1b[0m ", "\x1b]0;~\a\x1b[38;5;4m~\x1b[m> "),
		oneOf("prompt-unicode", prompt, "❯ ", "➜  ~ ", "✓ 本 ", "\ue0b0 ", "🚀 "),
		oneOf("prompt-lines", prompt, "~\n$ ", "\n~ on main\n❯ ", "┌─[dev]\n└─$ ", "$ ls\n\n> "),
		sized("prompt-long", 400, func(s *stream, n int) { s.prompt = filler(n) + "$ " }),
	), at(editing,
		numbered("prompt-right", 2, func(s *stream, n int) {
			text := "12:00"
			if n == 0 && s.speaks633() {
				text = "\x1b]633;H\a12:00\x1b]633;I\a"
			}
			s.right = fmt.Sprintf("\x1b7\x1b[%dG%s\x1b8", s.size.Cols-len("12:00"), text)
		}),
		oneOf("prompt-redrawn", func(s *stream, erase string) {
			s.drawPrompt(s.prompt)
			s.write(erase)
			s.midLine = false
		}, "\r\x1b[K", "\r\x1b[J", "zz\r\x1b[K", "\x1b[2K\x1b[G"),
		plain("prompt-transient", func(s *stream) { s.transient = true }),
		oneOf("typing-corrected", echo,
			func(text string) string { return "z\b \b" + text },
			func(text string) string { return text + "zz\b\b\x1b[K" },
			func(text string) string { return "\x1b7zz\x1b8\x1b[K" + text },
		),
		oneOf("typing-suggested", echo, func(text string) string { return text + "\x1b[90m -la\x1b[39m\x1b[4D\x1b[K" }),
		oneOf("typing-highlighted", echo, func(text string) string { return "\x1b7" + text + "\x1b8\x1b[32m" + text + "\x1b[39m" }),
	)...)
}

func commandTraits() []*trait {
	add := func(s *stream, text string) { s.command += text }
	around := func(s *stream, format string) { s.command = fmt.Sprintf(format, s.command) }
	return at(wording,
		oneOf("command-words", add, " b", " -la --color=auto", "  b", " B", " 0", " x=1", " | cat", " && b", " >f 2>&1", " &", " # c", " $HOME", " !!"),
		numbered("command-ascii", '~'-' ', func(s *stream, n int) { s.command += " " + string(rune('!'+n)) }).kindOf("command-words"),
		oneOf("command-semicolon", add, ";b", "; b; c", ";", ";;", ";"+nonce),
		oneOf("command-backslash", add, `\b`, `\\`, ` 'a\nb'`, `\x3b`, `\\x41`, `\x`, ` C:\x64\`),
		oneOf("command-quotes", add, `"b"`, `'b'`, "`b`", ` ""`, ` "a 'b'"`, ` {"a":1}`),
		oneOf("command-percent", add, "%20", " 100%", " %s%d", "+b"),
		oneOf("command-like-prompt", around, "%s $ b", "%s > b", "%s %% b", "%s $", "> %s", "$ %s"),
		oneOf("command-like-mark", add, ` '\e]633;D;0\a'`, " ]133;C"),
		oneOf("command-wrapped", around, "(%s)", "{ %s; }", `\%s`, "sudo %s", "./%s", "time %s", "! %s", "cd %s", "exit %s", "echo %s", "clear; %s"),
		oneOf("command-spaces", around, " %s", "%s ", "  %s  "),
		oneOf("command-non-ascii", add, "é", " ñ ß", " да", "\u00a0b"),
		oneOf("command-byte-9c", add, "Ü", " ✓", " 本", " Ý ě").kindOf("command-non-ascii"),
		oneOf("command-wide", add, "日", " 한글", "😀", " e\u0301").kindOf("command-non-ascii"),
		plain("command-tab", func(s *stream) {
			if s.sendsE() { // On the screen it is only space.
				s.command += "\tb"
			}
		}),
		oneOf("command-lines", around, "%s \\\nb", "%s 'b\nc'", "if b\nthen %s\nfi", "%s <<E\n  b\n\nE"),
		plain("command-continued", func(s *stream) { s.command, s.continued = s.command+" |\nb", true }).kindOf("command-lines"),
		sized("command-long", 70_000, func(s *stream, n int) { s.command += filler(n) }),
	)
}

// filler returns n letters and digits in which no long piece comes twice.
func filler(n int) string {
	text := make([]byte, 0, n+16)
	for i := 0; len(text) < n; i++ {
		text = fmt.Appendf(text, "%c%x", 'g'+i%20, i)
	}
	return string(text[:n])
}
