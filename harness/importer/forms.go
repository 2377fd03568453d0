package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// A form is one way in which a terminal's stream is written down.
type form struct {
	name, about string
	// sign is a regular expression that gives the form away, and hint is a piece
	// of every match.
	hint, sign string
	read       func(*pass)
}

// forms are in the order in which they are tried, since one may quote another.
// A sign holds bare double quotes where it can: inside JSON they are escaped.
func forms() []form {
	return []form{
		{"script", "a typescript", scriptHeader, `\A[^\x1b]*?(?m:^)` + scriptHeader, readScript},
		{"ptyhost", "VS Code's pty host trace", ptyOutput, regexp.QuoteMeta(ptyOutput), readPtyHost},
		{"xterm", "an xterm.js log", "parsing data", `parsing data +(?:"|\(codes\))`, readXterm},
		{"recorder", "a session of VS Code's recorder", `"output"`, `"type"\s*:\s*"output"`, readRecorder},
		{"asciicast", "an asciicast", `"o"`, `\[\s*\d[\d.eE+-]*\s*,\s*"o"\s*,\s*"`, readAsciicast},
		{"asciicast", "an asciicast", `"stdout"`, `"stdout"\s*:\s*\[\s*\[`, readAsciicast},
		{"raw", "raw terminal output", "\x1b", `\x1b(?:\][61]33;|\[[\d;?]*[A-Za-z])`, readScript},
		{"escaped", "escaped text", "", "", readEscaped},
		{"asciicast", "an asciicast", `"`, `\[\s*\d[\d.eE+-]*\s*,\s*"(?:[^"\\]|\\.)*\\u001[bB]|"version"\s*:\s*\d+\s*,\s*"(?:width|term)"`, readAsciicast},
	}
}

// Forms lists the names of the forms.
func Forms() (names []string) {
	for _, f := range forms() {
		if !slices.Contains(names, f.name) {
			names = append(names, f.name)
		}
	}
	return names
}

const (
	// headBytes is how much of a file is searched for a form at a time, and
	// searchBytes how much in all.
	headBytes   = 1 << 20
	searchBytes = 256 << 20
)

// identify finds the form, in the first stretch of the file that shows one.
func (s *source) identify() error {
	all := forms()
	if s.Form != "" {
		if all = slices.DeleteFunc(all, func(f form) bool { return f.name != s.Form }); len(all) == 0 {
			return fmt.Errorf("--form %q: the forms are %s", s.Form, strings.Join(Forms(), ", "))
		}
	}
	in := io.LimitReader(s.text(), searchBytes)
	var first []byte
	for s.form.read == nil {
		head, err := io.ReadAll(io.LimitReader(in, headBytes))
		if err != nil {
			return err
		}
		if first == nil {
			if first = head; s.Form == "" {
				if err := packed(head); err != nil {
					return err
				}
			}
		}
		if i := slices.IndexFunc(all, func(f form) bool { return f.shows(head) }); i >= 0 {
			s.form, s.head = all[i], head
		} else if s.Form != "" {
			s.form, s.head = all[0], first
		} else if len(head) < headBytes || tooDeep(first) {
			return unknownForm(first)
		}
	}
	if s.Timing != "" && s.form.name != "script" && s.form.name != "raw" {
		return fmt.Errorf("--timing goes with a typescript, and this is %s", s.form.about)
	}
	return nil
}

func (f form) shows(head []byte) bool {
	switch f.name {
	case "escaped":
		return findEscaped(head) >= 0
	case "raw":
		// Lines of a log may be coloured, and the pty host's quote raw output.
		if !bytes.Contains(head, []byte("\x1b]633;")) && !bytes.Contains(head, []byte("\x1b]133;")) && findEscapedMark(head) >= 0 {
			return false
		}
	}
	return bytes.Contains(head, []byte(f.hint)) && matches(f.sign, head)
}

func matches(expr string, text []byte) bool { return regexp.MustCompile(expr).Match(text) }

// packed refuses an archive or a picture, whose bytes may look like any form.
func packed(head []byte) error {
	for _, magic := range []string{"PK\x03\x04", "\x1f\x8b", "\x28\xb5\x2f\xfd", "\xfd7zXZ", "7z\xbc\xaf"} {
		if bytes.HasPrefix(head, []byte(magic)) {
			return errors.New("this is an archive: unpack it, and import the log inside")
		}
	}
	for _, magic := range []string{"\x89PNG", "\xff\xd8\xff", "GIF8", "%PDF"} {
		if bytes.HasPrefix(head, []byte(magic)) {
			return errors.New("this is a picture, which does not hold the terminal's bytes: ask for VS Code's pty host trace, or for `shellac record -i`")
		}
	}
	return nil
}

// unknownForm says as nearly as it can why a file is no evidence.
func unknownForm(head []byte) error {
	switch {
	case len(bytes.TrimSpace(head)) == 0:
		return errors.New("the file is empty")
	case tooDeep(head):
		return errNesting
	case bytes.Count(head, []byte{0}) > len(head)/4:
		return errors.New("the file is binary, or UTF-16 with no byte-order mark: save it as UTF-8")
	case matches(`\A\s*(?:[OIHS] )?\d+\.\d+ (?:\d+\s|[A-Z_]+ )`, head):
		return errors.New("this is the timing file of a typescript: import the typescript, and name this file with --timing")
	case matches(`\[(?:info|debug|trace|warning|error)\]`, head):
		return errors.New("this log holds no terminal data: in VS Code run \"Developer: Set Log Level\", pick Trace, repeat the bug, and attach ptyhost.log")
	case matches(`\][61]33;[A-E]`, head):
		return errors.New("the marks have lost their control characters, as happens to pasted text: attach the file itself")
	}
	return fmt.Errorf("no terminal data of a known form is in it (if it is one, name it with --form: %s)", strings.Join(Forms(), ", "))
}
