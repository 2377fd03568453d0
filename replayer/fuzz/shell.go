package fuzz

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
)

func turnTraits() []*trait {
	return at(boundary,
		plain("next-command", func(*stream) {}),
		plain("same-command", func(s *stream) {
			again := plain("", func(s *stream) { s.command = s.last.command })
			s.take(append(s.picks[:len(s.picks):len(s.picks)], pick{trait: at(wording, again)[0]}), false)
		}).kindOf("next-command").often(),
		sized("many-commands", 2000, func(s *stream, n int) {
			for range n {
				s.take(nil, false)
			}
		}).kindOf("next-command"),
	)
}

func endTraits() []*trait {
	exit := func(s *stream, code int) { s.exit, s.afterD = &code, nil }
	between := func(name string, low, high int) *trait {
		return numbered(name, high-low+1, func(s *stream, n int) { exit(s, low+n) }).kindOf("exit-1")
	}
	// Windows has codes of 32 bits, and programs print them signed or not.
	windows := func(s *stream, code int64) { exit(s, int(code)) }
	return at(setup,
		oneOf("exit-1", exit, 1).often(),
		between("exit-2-to-9", 2, 9),
		between("exit-10-to-127", 10, 127).kindOf("exit-2-to-9"),
		between("exit-128-to-255", 128, 255).kindOf("exit-10-to-127"),
		oneOf("exit-above-255", windows, 256, 257, 1000, 9009, 65536, 1<<31-1, 3221225477, 1<<32-1).kindOf("exit-128-to-255"),
		oneOf("exit-negative", windows, -1, -2, -255, -1073741510, -1<<31).kindOf("exit-1"),
		oneOf("exit-missing", func(s *stream, rest string) { s.exit, s.afterD = nil, &rest }, "", ";").often(),
		plain("end-missing", func(s *stream) { s.status = parser.Unknown }),
		plain("unfinished", func(s *stream) { s.status = parser.Unfinished }).often(),
	)
}

func sizes() []cast.Size {
	return []cast.Size{{Cols: 40, Rows: 24}, {Cols: 120, Rows: 24}, {Cols: 80, Rows: 8}, {Cols: 80, Rows: 60}, {Cols: 20, Rows: 8}, {Cols: 81, Rows: 25}, {Cols: 300, Rows: 100}}
}

func sessionTraits() []*trait {
	dialects := func(s *stream, list string) { s.dialects = strings.Fields(list) }
	return at(session,
		oneOf("terminator-st", func(s *stream, list []string) { s.terminators = list }, []string{st}, []string{st, bel}, []string{bel, bel, st}).often(),
		plain("no-command-mark", func(s *stream) { s.noE = true }),
		oneOf("dialect-133", dialects, "133").kindOf("no-command-mark").often(),
		oneOf("both-dialects", dialects, "633 133", "133 633"),
		oneOf("mark-options", func(s *stream, options string) { s.dialects, s.options = []string{"133"}, options }, ";aid=7", ";cl=m;aid=1").kindOf("dialect-133"),
		plain("command-in-option", func(s *stream) { s.dialects, s.lineInC = []string{"133"}, true }).kindOf("dialect-133"),
		oneOf("other-escapes", func(s *stream, pairs []string) { s.escape = strings.NewReplacer(append(pairs, `\\`, `\\`)...) },
			[]string{" ", `\x20`}, []string{`\x3b`, `\x3B`, `\x0a`, `\x0A`}, []string{`\\`, `\x5c`}),
		plain("nonce", func(s *stream) { s.signed = true }).often(),
		plain("nonce-guard", func(s *stream) { s.signed, s.guarded = true, true }).kindOf("nonce").often(),
		plain("keys", func(s *stream) { s.keys = true }).often(),
		oneOf("bracketed-paste", func(s *stream, how string) { s.released = how }, readlineReleases, zleReleases).often(),
		plain("end-of-line-mark", func(s *stream) { s.eolMark = true }).often(),
		plain("separate-reads", func(s *stream) { s.separate = true }).often(),
		oneOf("size", func(s *stream, size cast.Size) { s.header.Size = size }, sizes()...).often(),
		oneOf("cwd-form", func(s *stream, form func(string) string) { s.reportCwd = form },
			func(path string) string { return "7;file://box" + percentEncode(path) },
			func(path string) string { return "7;file://" + percentEncode(path) },
			func(path string) string { return "1337;CurrentDir=" + path },
			func(path string) string { return `9;9;"` + path + `"` },
		).often(),
		oneOf("start-up-text", (*stream).say, "Welcome\n", "Last login: Mon\n\n$ ", "no newline"),
		oneOf("start-up-end-mark", (*stream).osc, "633;D", "633;D;0", "133;D;0"),
	)
}

func cwdProperty(path string) string { return "633;P;Cwd=" + parser.Escape(path) }

func percentEncode(text string) string {
	return strings.ReplaceAll(url.PathEscape(text), "%2F", "/")
}

func (s *stream) changeFolder(path string) {
	s.cwd = path
	s.osc(s.reportCwd(path))
}

// foreign lists OSC sequences that show nothing and say nothing of a command.
// Many start as a mark does.
func foreign() []string {
	return []string{
		"633;P;IsWindows=False", "633;SetMark", "633;EnvSingleEntry;A;b;" + nonce, `633;EnvJson;{"A":"b"}`, "633;Completions;0;1;1;[]",
		"633;P;Prompt=$ ", "633;Z", "1337;SetMark", "1337;RemoteHost=dev@box", "6330;D;9", "1330;C", "9;4;1;50", "777;notify;a;b",
	}
}

// notRun writes a line that the shell reads and does not run. If it marks an
// execution for it, code is what follows the D.
func (s *stream) notRun(typed, key, message string, code *string) {
	s.note(cast.Truth{Run: typed, Offset: int64(len(s.data)), Expect: cast.Expect{Ran: new(false)}})
	s.openLine()
	s.press(typed + key)
	if s.write(typed); key == "\x03" {
		s.write("^C")
	}
	s.closeLine()
	s.say(message)
	if code == nil {
		s.endLine()
		return
	}
	s.start("")
	s.end(*code)
}

func aheadTraits() []*trait {
	return at(ahead,
		oneOf("empty-line", func(s *stream, code *string) { s.notRun("", "\r", "", code) }, new(""), nil).often(),
		oneOf("cancelled-line", func(s *stream, code *string) { s.notRun("junk", "\x03", "", code) }, new(""), nil, new(";130")).often(),
		oneOf("rejected-line", func(s *stream, code *string) {
			s.notRun("b )", "\r", "bash: syntax error near unexpected token `)'\n", code)
		}, nil, new("")),
		oneOf("text-between-commands", func(s *stream, text string) {
			if s.last.status == "" { // With no D before it, nothing tells it from output.
				s.say(text)
			}
		}, "hook\n", "[1]+  Done  sleep 1\n", "direnv: loading\n\n"),
		oneOf("unknown-mark", (*stream).osc, foreign()...),
		oneOf("resize", func(s *stream, size cast.Size) { s.freshRow(); s.resize(size) }, sizes()...).often(),
		oneOf("cwd", (*stream).changeFolder, "/d", "/", "/home/dev/Work", "/"+strings.Repeat("deep/", 60)+"d").often(),
		oneOf("cwd-awkward", (*stream).changeFolder, "/a b", "/a;b", `/a\b`, "/a=b", "/100%", "/a%20b", "/a#b?c", "/a+b", "/é", "/Ü本", "/b ").kindOf("cwd"),
		numbered("cwd-changed", 3, func(s *stream, n int) {
			s.changeFolder("/d")
			s.nextCwd = "/e" + strconv.Itoa(n)
		}).kindOf("cwd"),
	)
}
