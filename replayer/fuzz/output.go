package fuzz

import (
	"strconv"
	"strings"

	"github.com/shellac-harness/shellac/cast"
)

// hidden writes a sequence that shows nothing, between two letters.
func (s *stream) hidden(sequence string) {
	s.print("x")
	s.write(sequence)
	s.print("y")
}

func (s *stream) freshLine() {
	if s.midLine {
		s.print("\n")
	}
}

// outputTraits are those that add to the end of the output, at any column.
func outputTraits() []*trait {
	text := func(name string, variants ...string) *trait {
		return oneOf(name, (*stream).print, variants...).kindOf("output")
	}
	hidden := func(name string, variants ...string) *trait {
		return oneOf(name, (*stream).hidden, variants...).kindOf("output")
	}
	repeated := func(name string, limit int, unit string) *trait {
		return sized(name, limit, func(s *stream, n int) { s.print(strings.Repeat(unit, n)) })
	}
	return at(printing,
		oneOf("output", (*stream).print, "o", "hi", "Hello World", "0", "42").often(),
		plain("output-no-newline", func(s *stream) {
			if s.noNewline = true; len(s.shown) == 0 {
				s.print("o")
			}
		}).kindOf("output").often(),
		text("output-lines", "o\np", "b\na\nc", "1\n2\n3\n4\n5\n6").often(),
		text("output-like-prompt", "o%", "o$", "o#", "o>", "%", "$", "#", ">", "$ ", "% ", "> o", "$ ls\no", "o\n$ ", "o\n%", "dev@box:~$ ", "PS /> ", "o ❯", "o⏎", ">>> "),
		numbered("output-ascii", '~'-' ', func(s *stream, n int) {
			c := string(rune('!' + n))
			s.print(c + "o" + c + c + "p" + c)
		}).kindOf("output"),
		text("output-leading-space", " o", "    o", "o\n  p"),
		text("output-trailing-space", "o ", "o   ", "o \np", " ", "o\n  \np"),
		text("output-inner-space", "o  p", "o"+strings.Repeat(" ", 100)+"p"),
		text("output-blank-lines", "\no", "o\n\np", "o\n\n\n\np", "o\n\n\n", "\n\n\n"),
		text("output-repeated-lines", "o\no", "o\no\no\no", "o\np\no\np").kindOf("output-lines"),
		plain("output-repeats-command", func(s *stream) { s.freshLine(); s.print(strings.ReplaceAll(s.command, "\t", " ") + "\no") }).kindOf("output-lines"),
		text("output-data", `{"a":[1,2],}`, "{\n  \"a\": 1,\n}", ",o,", "null", "<b>&amp;</b>", `"o"`, "%s%20", "a;b", "--", "o,\np,"),
		text("output-like-escape", `\x3b`, `a\\b\n`, "[0m", "[?2004l", "]633;D;0", "633;C", "^[]133;D;0^G", `\e]633;A\a`, `\u001b[K`, "^C", "o^C"),
		text("output-like-error", "error: o", "bash: b: command not found", "exit 1", "Exit code: 3", "Killed", "Password:", "(END)", "[y/N]"),
		text("output-non-ascii", "é", "ñ ß ÿ", "да", "€", "─│", "שלום", "\ufffd", "ﬁ²").often(),
		text("output-odd-space", "o\u00a0", "\u3000o", "o\u2003p", "o\u2028p").kindOf("output-non-ascii"),
		text("output-byte-9c", "Üo", "✓o", "本o", "Ýo", "ě0mo", "Đo", "Åo").kindOf("output-non-ascii"),
		text("output-wide", "日", "日本語", "한글", "ＡＢ").kindOf("output-non-ascii"),
		text("output-combining", "e\u0301", "a\u0308\u0323", "น้ำ", "o\u200dp").kindOf("output-non-ascii"),
		text("output-emoji", "😀", "𝒳", "𠮷", "❤\ufe0f", "👍🏽", "👩\u200d💻", "🇳🇿").kindOf("output-non-ascii"),
		oneOf("output-invalid-utf8", func(s *stream, bytes string) {
			s.print("o")
			s.write(bytes)
			s.shown = append(s.shown, 0)
		}, "\xff", "\xc3", "\xe2\x82", "\xf0\x9f\x98", "\xa9", "\xc0\xaf", "\xed\xa0\xa0").kindOf("output"),
		sized("output-long-line", 300_000, func(s *stream, n int) { s.print(filler(n)) }).kindOf("output"),
		repeated("output-long-wide-line", 40_000, "語").kindOf("output-long-line", "output-wide"),
		repeated("output-long-sentence", 2000, "to be ").kindOf("output-long-line", "output-trailing-space"),
		sized("output-many-lines", 120_000, func(s *stream, n int) { s.printLines(n, "") }).kindOf("output-lines"),
		sized("output-large", 30_000, func(s *stream, n int) { s.printLines(n, filler(70)) }).kindOf("output-many-lines"),
		numbered("output-fills-row", 6, func(s *stream, n int) {
			s.freshLine()
			s.print(filler(s.size.Cols-1+n%2) + []string{"\no", " o", "日"}[n/2])
		}).kindOf("output-long-line", "output-lines", "output-wide"),
		hidden("output-colour", "\x1b[31m", "\x1b[m", "\x1b[1;4;7m", "\x1b[38;5;208m", "\x1b[38;2;1;2;3m\x1b[0m", "\x1b[38:2::1:2:3m", "\x1b[4:3m").often(),
		hidden("output-mode", "\x1b[?25l", "\x1b[?1h\x1b=", "\x1b[?1l\x1b>", "\x1b[2 q", "\x1b[>4;1m", "\x1b[?2026h\x1b[?2026l", "\x1b[>1u\x1b[<u", "\x1b[22;0;0t", "\x1b(B", "\x1b[?1000;1006l"),
		hidden("output-control", "\a", "\x00", "\x0f", "\x01\x02", "\x7f"),
		hidden("output-title", "\x1b]0;t\a", "\x1b]2;t"+st, "\x1b]0;\a", "\x1b]0;a;b\\c\a", "\x1b]2;]633;D;9\a", "\x1b]0;Ü✓本\a"),
		hidden("output-link", "\x1b]8;;http://h/"+st+"\x1b]8;;"+st, "\x1b]8;id=1;file:///a\a"),
		hidden("output-string", "\x1bP+q544e"+st, "\x1bP$qm"+st, "\x1b_Gi=1;QQ=="+st, "\x1b^p"+st, "\x1bXs"+st),
		sized("output-long-sequence", 200_000, func(s *stream, n int) { s.hidden("\x1b]52;c;" + filler(n) + bel) }).kindOf("output-title"),
		oneOf("output-unknown-mark", func(s *stream, payload string) { s.hidden("\x1b]" + payload + bel) }, foreign()...).kindOf("output-title", "unknown-mark"),
		oneOf("output-query", func(s *stream, q [2]string) {
			s.hidden(q[0])
			s.event(cast.Input, q[1])
		}, [2]string{"\x1b[c", "\x1b[?62c"}, [2]string{"\x1b[5n", "\x1b[0n"}, [2]string{"\x1b]11;?\a", "\x1b]11;rgb:0/0/0\a"}).kindOf("output"),
		oneOf("output-reads-keys", func(s *stream, echo string) {
			s.print("? ")
			s.press("yes\r")
			s.print(echo + "\n")
		}, "yes", "").kindOf("output"),
		oneOf("output-forged-marks", func(s *stream, marks string) {
			if s.guarded && s.knowsNonce && s.status == "" {
				s.hidden(marks)
			}
		}, "\x1b]633;D;9\a", "\x1b]633;A\a\x1b]633;B\a", "\x1b]633;D;0\a\x1b]633;E;z\a\x1b]633;C\a", "\x1b]633;P;ShellacNonce=z\a\x1b]633;D;9\a").kindOf("output"),
	)
}

func (s *stream) printLines(count int, text string) {
	for i := range count {
		s.print(strconv.Itoa(i) + text + "\n")
	}
}
