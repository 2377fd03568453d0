package redact

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/shellac-harness/shellac/parser/vt"
)

// maxPrompt is how much of a prompt is searched for user@host.
const maxPrompt = 2048

// sequence searches an OSC or another string. The words that say what it is
// are never searched, so that no name can spoil a mark.
func (g *grid) sequence(t vt.Token) {
	const introducer = len("\x1b]")
	if int(t.End-t.Start) <= introducer {
		return
	}
	v := g.tape.span(int(t.Start)+introducer, int(t.End))
	v.text = bytes.TrimSuffix(bytes.TrimRight(v.text, "\a\x1b"), []byte("\x1b\\"))
	v.draft = g.cut
	if intro := g.tape.raw[t.Start+1]; intro != ']' {
		if intro != '[' {
			g.title(v)
		}
		return
	}
	number, v := v.cut(';')
	switch number {
	case "633", "133":
		g.mark(number, v)
	case "0", "1", "2":
		g.title(v)
	case "52":
		_, v = v.cut(';')
		g.encoded(v)
	case "1337":
		key, value := v.cut('=')
		if key == "SetUserVar" {
			_, value = value.cut('=')
			g.encoded(value)
		} else {
			g.title(value)
		}
	default:
		g.scan(v)
	}
}

// cut returns the text before the first sep, and the view of what follows it.
func (v view) cut(sep byte) (string, view) {
	before, after, _ := bytes.Cut(v.text, []byte{sep})
	skipped, put := len(v.text)-len(after), v.put
	v.text, v.put = after, func(i int, b byte, kind Kind) { put(skipped+i, b, kind) }
	return string(before), v
}

func (g *grid) title(v view) {
	if !v.draft {
		g.learnLogin(v.text, true)
	}
	g.scan(v)
}

// encoded removes base64 whole: it is never drawn, and could hold anything.
func (g *grid) encoded(v view) {
	if data := bytes.TrimRight(v.text, "=?"); len(data) > 0 {
		g.remove(v, 0, len(data), Encoded)
	}
}

func (g *grid) mark(dialect string, v view) {
	name, args := v.cut(';')
	switch name {
	case "A":
		g.prompt = []byte{}
	case "B":
		g.learnLogin(g.prompt, false)
		g.prompt = nil
	case "C", "D":
		g.prompt = nil
		g.settle()
	case "P":
		_, args = args.cut('=')
	case "EnvSingleStart", "EnvSingleEnd":
		return
	case "EnvSingleEntry", "EnvSingleDelete":
		key, value := args.cut(';')
		g.environment(value, func(text string) { g.variable(key, text, value.draft) })
		return
	case "EnvJson":
		g.environmentJSON(args)
		return
	}
	if len(args.text) > 0 && dialect == "633" {
		args = args.decoded(0, len(args.text), markEscapes)
	}
	g.scan(args)
}

// withoutNonce returns the length of an environment mark's arguments up to the
// nonce. A value may hold semicolons that its script failed to escape.
func withoutNonce(args []byte) int {
	i := bytes.LastIndexByte(args, ';')
	if nonce := args[i+1:]; i >= 0 && (len(nonce) == 0 || len(nonce) >= 16) && len(bytes.Trim(nonce, "0123456789abcdef-")) == 0 {
		return i
	}
	return len(args)
}

// environment hands the text of an environment mark to read, and removes it all.
func (g *grid) environment(v view, read func(text string)) {
	end := withoutNonce(v.text)
	if i := bytes.IndexByte(v.text[:end], ';'); i >= 0 {
		read(string(v.decoded(0, i, markEscapes).text)) // the rest may be a nonce of another form
	} else {
		read(string(v.decoded(0, end, markEscapes).text))
	}
	blank(v, 0, end)
}

// blank overwrites every byte: no width or encoding matters in an environment mark.
func blank(v view, start, end int) {
	for i := start; i < end; i++ {
		v.put(i, 'x', Environment)
	}
}

// environmentJSON removes the values of an object, which may be cut short, and
// keeps its keys and punctuation.
func (g *grid) environmentJSON(v view) {
	end := withoutNonce(v.text)
	// Where each decoded byte starts is needed, since escapes go whole.
	var text []byte
	var starts []int
	for i := 0; i < end; {
		b, n := markEscapes(v.text[i:end])
		text, starts = append(text, byte(b)), append(starts, i)
		i += n
	}
	starts = append(starts, end)
	dec := json.NewDecoder(bytes.NewReader(text))
	done := 0
	if open, _ := dec.Token(); open == json.Delim('{') {
		for done = int(dec.InputOffset()); dec.More(); done = int(dec.InputOffset()) {
			key, err := dec.Token()
			var raw json.RawMessage
			if err != nil || dec.Decode(&raw) != nil {
				break
			}
			if name, value := key.(string), ""; json.Unmarshal(raw, &value) == nil {
				g.variable(name, value, v.draft)
			}
			if to := int(dec.InputOffset()); string(raw) != "null" {
				quote := min(1, strings.Count(string(raw[:1]), `"`))
				blank(v, starts[to-len(raw)+quote], starts[to-quote])
			}
		}
	}
	if rest := bytes.Trim(text[done:], " \n}x"); len(rest) > 0 {
		g.count(Environment, "", true)
		blank(v, starts[done], end)
	}
}

// variable takes note of one variable of an environment mark.
func (g *grid) variable(name, value string, draft bool) {
	if strings.Trim(value, "x") == "" {
		return
	}
	g.count(Environment, name, draft)
	if !draft {
		g.learnVariable(name, value)
	}
}
