// Package redact takes secrets and a person's names out of a recording.
//
// Each character that goes is replaced by an x of the same width and the same
// number of bytes, in the encoding that it was found in. So every event keeps
// its length, every mark its offset, and the screen its layout.
//
// A recording is read twice, in bounded memory: once to learn what to remove,
// since a name may be shown long before a mark says that it is one, and once to
// remove it.
package redact

import (
	"encoding/json"
	"fmt"
	"os"
	"os/user"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/cast"
)

// Kind is a kind of thing that is removed.
type Kind string

// The kinds, in the order in which a [Summary] lists them.
const (
	Environment Kind = "environment value"
	Token       Kind = "token"
	Key         Kind = "private key"
	Password    Kind = "password"
	Encoded     Kind = "clipboard or user variable"
	Home        Kind = "home folder"
	User        Kind = "user name"
	Host        Kind = "host name"
)

func (k Kind) isName() bool { return k == Home || k == User || k == Host }

// Summary counts the different values of each kind that were removed.
type Summary map[Kind]int

// String lists the counts, as in "2 tokens, 1 user name", or says "nothing".
func (s Summary) String() string {
	var parts []string
	for _, kind := range []Kind{Environment, Token, Key, Password, Encoded, Home, User, Host} {
		switch n := s[kind]; {
		case n == 1:
			parts = append(parts, "1 "+string(kind))
		case n > 1:
			parts = append(parts, fmt.Sprintf("%d %ss", n, kind))
		}
	}
	if parts == nil {
		return "nothing"
	}
	return strings.Join(parts, ", ")
}

// Known is what is known of a person apart from the recording.
type Known struct {
	User, Host, Home string
	// Env holds NAME=VALUE pairs. Those whose names say that they are a secret
	// or one of the three above are removed wherever they appear.
	Env []string
}

// Here returns what this machine knows of the person who is using it.
func Here() Known {
	known := Known{Env: os.Environ()}
	known.Host, _ = os.Hostname()
	if u, err := user.Current(); err == nil {
		// Windows gives DOMAIN\name.
		known.User, known.Home = u.Username[strings.LastIndex(u.Username, `\`)+1:], u.HomeDir
	}
	return known
}

// Recording returns a redacted view of rec, and what that view leaves out. It
// reads rec once before it returns, and again each time that the view is read.
// Views of one call must not be read concurrently.
func Recording(rec *cast.Recording, known Known) (*cast.Recording, Summary, error) {
	f := newFinder()
	f.learnKnown(known)
	f.header(rec.Header)
	for _, err := range f.events(rec) {
		if err != nil {
			return nil, nil, err
		}
	}
	f.learning = false
	return &cast.Recording{Header: f.header(rec.Header), Events: f.events(rec)}, f.summary(), nil
}

// Text returns a short text without the secrets that its own form gives away.
func Text(text string) string { return newFinder().text(text) }

// header returns a redacted copy of h.
func (f *finder) header(h cast.Header) cast.Header {
	if h.Meta == nil {
		return h
	}
	meta := *h.Meta
	meta.Scenario, meta.Home, meta.Client = f.text(meta.Scenario), f.text(meta.Home), f.text(meta.Client)
	meta.Simulated = f.texts(meta.Simulated)
	// A user's own definitions may be named by their paths.
	for _, name := range []*string{&meta.Shell, &meta.Integration, &meta.Theme} {
		if strings.ContainsAny(*name, `/\`) {
			*name = f.text(*name)
		}
	}
	meta.Versions = nil
	for name, version := range h.Meta.Versions {
		if meta.Versions == nil {
			meta.Versions = map[string]string{}
		}
		meta.Versions[name] = f.text(version)
	}
	meta.Truth = slices.Clone(meta.Truth)
	for i := range meta.Truth {
		t := &meta.Truth[i]
		t.Run, t.Matches, t.Cwd = f.text(t.Run), f.text(t.Matches), f.text(t.Cwd)
		t.Contains, t.Creates, t.Absent = f.texts(t.Contains), f.texts(t.Creates), f.texts(t.Absent)
		if t.Output != nil {
			t.Output = new(f.text(*t.Output))
		}
	}
	h.Meta = &meta
	return h
}

// note redacts the data of an event that is neither output nor input.
func (f *finder) note(e cast.Event) []byte {
	switch e.Code {
	case cast.Resize, cast.Step, cast.StepEnd, cast.Exit:
		return slices.Clone(e.Data)
	case cast.Answer:
		var answer map[string]any
		if json.Unmarshal(e.Data, &answer) != nil {
			break
		}
		for key, value := range answer {
			if text, ok := value.(string); ok && key != "status" {
				answer[key] = f.text(text)
			}
		}
		if data, err := json.Marshal(answer); err == nil {
			return data
		}
	}
	return []byte(f.text(string(e.Data)))
}

func (f *finder) text(s string) string {
	masked := []byte(s)
	f.scan(view{text: []byte(s), put: func(i int, b byte, _ Kind) { masked[i] = b }})
	return string(masked)
}

func (f *finder) texts(list []string) []string {
	list = slices.Clone(list)
	for i, s := range list {
		list[i] = f.text(s)
	}
	return list
}
