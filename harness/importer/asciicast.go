package importer

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/shellac-harness/shellac/cast"
)

// asciicast reads versions 1, 2 and 3, with or without a header. Unlike
// [cast.Reader] it passes over what it cannot read.
type asciicast struct {
	*pass
	t   *terminal
	key *regexp.Regexp
	// gap holds the text since the last event, in which a header may be.
	gap     []byte
	version int
	now     time.Duration
	// exact says that the event before held the exact bytes of this one.
	exact []byte
}

func readAsciicast(p *pass) {
	a := asciicast{pass: p, t: p.terminal(only), key: regexp.MustCompile(`"(version|width|height|cols|rows|SHELL)"\s*:\s*(\d+|"[^"]*")`)}
	for piece := range p.pieces('[') {
		if piece.leaf && a.event(piece.text) {
			continue
		}
		if number, rest, _ := bytes.Cut(piece.text[1:], []byte(",")); piece.text[0] == '[' && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(`"`)) {
			if _, ok := parseSeconds(number); ok {
				p.skip()
			}
		}
		if len(a.gap) < MaxEntryBytes {
			a.gap = append(a.gap, piece.text...)
		}
	}
	a.header() // version 1 may have its keys after its frames
}

func parseSeconds(number []byte) (time.Duration, bool) {
	const century = 3.2e9
	s, err := strconv.ParseFloat(string(bytes.TrimSpace(number)), 64)
	return seconds(s), err == nil && s >= 0 && s < century
}

func (a *asciicast) header() {
	gap := a.gap
	if a.gap = a.gap[:0]; !bytes.Contains(gap, []byte(`":`)) && !bytes.Contains(gap, []byte(`" :`)) {
		return
	}
	keys := map[string]string{}
	for _, m := range a.key.FindAllSubmatch(gap, 64) {
		if key, quoted := string(m[1]), m[2][0] == '"'; keys[key] == "" && quoted == (key == "SHELL") {
			keys[key] = string(bytes.Trim(m[2], `"`))
		}
	}
	number := func(key string) int { n, _ := strconv.Atoi(keys[key]); return n }
	size := cast.Size{Cols: max(number("width"), number("cols")), Rows: max(number("height"), number("rows"))}
	if version := number("version"); version > 0 && size.Cols > 0 {
		if version > 3 {
			a.fail(fmt.Errorf("asciicast version %d is newer than 3, which this Shellac reads", version))
		}
		if version > 1 || a.version == 1 && bytes.Contains(gap, []byte(`"stdout"`)) && size.Rows > 0 {
			a.t, a.now = a.open(only), 0
		}
		a.version = version
	}
	if a.t.size.Cols == 0 {
		a.t.size.Cols = size.Cols
	}
	if a.t.size.Rows == 0 {
		a.t.size.Rows = size.Rows
	}
	if size.Cols > cast.MaxCols || size.Rows > cast.MaxRows {
		a.fail(size.Check())
	}
	a.t.setShell(keys["SHELL"])
	if i := bytes.Index(gap, []byte(`"shellac":`)); i >= 0 {
		line := gap[bytes.LastIndexByte(gap[:i], '\n')+1:]
		if r, err := cast.NewReader("header", bytes.NewReader(line)); err == nil {
			a.t.meta = r.Header.Meta
		} else {
			a.note("left out Shellac's part of the %v", err)
		}
	}
}

// event reads [time, "code", "data"], or version 1's [delay, "data"].
func (a *asciicast) event(leaf []byte) bool {
	number, rest, _ := bytes.Cut(leaf[1:len(leaf)-1], []byte(","))
	at, ok := parseSeconds(number)
	if rest = bytes.TrimSpace(rest); !ok || len(rest) == 0 || rest[0] != '"' {
		return false
	}
	a.header()
	code, data := cast.Output, rest
	if n := stringLen(rest); n == len(rest) {
		a.t.intervals = true
	} else if code, data = cast.Code(rest[1]), bytes.TrimLeft(rest[n:], ", \t\r\n"); n != len(`"o"`) {
		return true
	}
	// With no header to give the version, a time that goes back is an interval.
	a.t.intervals = a.t.intervals || a.version == 3 || a.version == 0 && (at < a.now || a.survey != nil && a.survey.terminals[0].intervals)
	if a.t.intervals {
		at += a.now
	}
	a.now = at
	word := bytes.Trim(data, `"`)
	switch code {
	case 'b':
		a.exact, _ = base64.StdEncoding.AppendDecode(nil, word)
		return true
	case cast.Output, cast.Input:
		if len(a.exact) > 0 {
			a.emit(a.t, at, code, a.exact)
		} else {
			a.emitJSON(a.t, cast.Event{Time: at, Code: code, Data: data})
		}
	case cast.Resize:
		size, _ := cast.ParseSize(string(word))
		a.resize(a.t, at, size)
	default:
		// Other programs may give the remaining codes meanings of their own.
		if code == cast.Marker || code == cast.Exit || a.t.meta != nil {
			a.emitJSON(a.t, cast.Event{Time: at, Code: code, Data: data})
		}
	}
	a.exact = nil
	return true
}
