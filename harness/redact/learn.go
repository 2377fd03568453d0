package redact

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"regexp"
	"strings"
	"sync"
)

// ordinary holds the names of accounts and hosts, and the placeholders for
// secrets, that are also everyday words on a terminal. Such a name is removed
// only where it is plainly a name: in a home folder, a file URL or user@host.
var ordinary = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`
		admin administrator agent all alpine android api app apple apps arch archlinux art azureuser backup base bash bill bin
		box build builder cat centos chase client cloud code coder codespace codespaces computer console container core data
		debian default demo deploy desktop dev devbox developer development docker drew echo example fedora fish frank git github
		gitpod grant guest home host index jack java jenkins job kali lab laptop lib linux local localhost log mac macbook main
		man mark master max may media mini mint mysql new nginx nix nixos nobody node office one operator owner pat php
		pop post postgres pro prod production project public pwsh python ray red redis remote rich rob root ruby run runner
		rust sandbox server service shell src staff staging student sudo sun support sys system team temp terminal test
		tester testing the tmp top ubuntu user users usr vagrant var vim vscode web will win windows work worker workspace
		workstation www you zsh
		true false none null nil undefined empty unset enabled disabled required optional missing invalid incorrect
		expired hidden redacted string password secret token yes`) {
		words[word] = true
	}
	return words
})

// learn has a value removed wherever it appears, unless that would spoil other text.
func (f *finder) learn(kind Kind, value string) {
	if !f.learning || len(value) < 3 || ordinary()[strings.ToLower(value)] || strings.Trim(value, "x0123456789@") == "" && (kind.isName() || len(value) < 6) {
		return
	}
	switch {
	case kind.isName():
		f.addLiteral(kind, value)
		if label, _, qualified := strings.Cut(value, "."); kind == Host && qualified && !strings.Contains(label, "@") {
			f.learn(Host, label)
		}
	case len(value) < 4 || len(value) < 6 && isPlain([]byte(value)):
	case isRandom([]byte(value)):
		f.addFragments(origin{kind, f.id(value)}, value)
		f.addEncodings(kind, value)
	default:
		f.addLiteral(kind, value)
		f.addEncodings(kind, value)
	}
}

// isRandom reports whether even a piece of a secret is unlike ordinary text.
func isRandom(value []byte) bool {
	changes := 0 // between lower case, upper case and digits, which words seldom have
	for i := 1; i < len(value); i++ {
		if isWord(value[i]) && isWord(value[i-1]) && value[i]>>5 != value[i-1]>>5 {
			changes++
		}
	}
	return len(value) >= 16 && changes >= len(value)/5
}

func (f *finder) addLiteral(kind Kind, value string) {
	id := value
	if kind.isName() {
		id = strings.ToLower(value)
	}
	if f.known[id] || len(f.known) >= maxLiterals {
		return
	}
	key := trigram([]byte(value))
	f.known[id], f.starts[key], f.literals[key] = true, true, append(f.literals[key], literal{[]byte(value), kind})
}

func (f *finder) addFragments(from origin, value string) {
	text := []byte(value)
	for i := 0; i+fragment <= len(text) && len(f.fragments) < maxFragments; i++ {
		piece := binary.LittleEndian.Uint64(text[i:])
		if _, has := f.fragments[piece]; has || bytes.ContainsAny(text[i:i+fragment], " \n") || bytes.Count(text[i:i+fragment], text[i:i+1]) > fragment-2 {
			continue
		}
		word, bit := sieveBit(piece)
		f.sieve[word] |= bit
		f.fragments[piece] = from
	}
}

// addEncodings learns a secret as hexadecimal, and as base64 at each of the
// three places that it can have in a group of bytes.
func (f *finder) addEncodings(kind Kind, value string) {
	const longest = 256
	if len(value) < 6 || len(value) > longest {
		return
	}
	from := origin{kind: kind} // not counted again
	for skip := range 3 {
		f.addFragments(from, base64.RawStdEncoding.EncodeToString([]byte(value[skip:])))
	}
	if len(value) >= fragment {
		f.addLiteral(kind, hex.EncodeToString([]byte(value)))
	}
}

func (f *finder) learnKnown(known Known) {
	f.learn(User, known.User)
	f.learn(Host, known.Host)
	f.learnHome(known.Home)
	if known.User != "" && known.Host != "" {
		label, _, _ := strings.Cut(known.Host, ".")
		f.learn(Host, known.User+"@"+label)
	}
	for _, pair := range known.Env {
		name, value, _ := strings.Cut(pair, "=")
		f.learnVariable(name, value)
	}
}

var standardHome = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:/home/|/Users/|[A-Za-z]:\\Users\\)([^/\\]+)$`)
})

func (f *finder) learnHome(home string) {
	home = strings.TrimRight(home, `/\`)
	if m := standardHome().FindStringSubmatch(home); m != nil {
		f.learn(User, m[1])
	} else if strings.LastIndexAny(home, `/\`) > 0 { // "/root" says nothing of a person
		f.learn(Home, home)
	}
}

var secretName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:(passw(?:or)?d|passphrase|(?:^|_)pass|_pwd?)|token|secret|credentials?|(?:api|_)key|_auth|_pat|cookie)_?\d*$`)
})

// learnVariable learns from a variable's name, and from any secret in its value.
func (f *finder) learnVariable(name, value string) {
	if !f.learning {
		return
	}
	switch strings.ToUpper(name) {
	case "USER", "LOGNAME", "USERNAME", "SUDO_USER":
		f.learn(User, value)
	case "HOST", "HOSTNAME", "COMPUTERNAME", "USERDOMAIN":
		f.learn(Host, value)
	case "HOME", "USERPROFILE":
		f.learnHome(value)
	}
	if m := secretName().FindStringSubmatch(name); m != nil && m[1] != "" {
		f.learn(Password, value)
	} else if m != nil && !strings.HasPrefix(value, "/") {
		f.learn(Token, value)
	}
	// Nothing in the value is shown by this, so it must not count as removed.
	removed := f.removed
	f.removed = map[Kind]map[uint64]bool{}
	f.text(value)
	f.removed = removed
}

var login = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\pL_][\pL\d._-]*)(?:@|㉿)([A-Za-z][\w-]*(?:\.[\w-]+)*)`)
})

// learnLogin learns user@host from a prompt, or from the start of a title.
// Further on in a title it is part of a command, such as `npm i x@latest`.
func (f *finder) learnLogin(text []byte, title bool) {
	if !f.learning || !bytes.Contains(text, []byte("@")) && !bytes.Contains(text, []byte("㉿")) {
		return
	}
	if m := login().FindSubmatchIndex(text); m != nil && (!title || m[0] == 0) {
		f.learnPair(string(text[m[0]:m[1]]), string(text[m[2]:m[3]]), string(text[m[4]:m[5]]))
	}
}

func (f *finder) learnPair(pair, user, host string) {
	if strings.Trim(user+host, "x") == "" {
		return
	}
	f.count(User, user, false)
	f.count(Host, host, false)
	f.learn(User, user)
	f.learn(Host, host)
	f.learn(Host, pair)
}

var promptLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^\pL\d]*(?:\([\w.-]+\)[^\pL\d]*)?` + login().String() + `(?:[: ]+(?:MINGW\d+ )?[~/]|(?:[: ]\S*)? ?[$#%>](?: |$))`)
})

// learnPromptLine learns user@host from a line that looks like a prompt, for a
// stream whose prompts have no marks.
func (f *finder) learnPromptLine(line []byte) {
	const within = 100
	if at := bytes.IndexByte(line[:min(len(line), within)], '@'); at > 0 {
		if m := promptLine().FindSubmatch(bytes.TrimRight(line[:min(len(line), 2*within)], "\n")); m != nil {
			f.learnPair(string(m[1])+"@"+string(m[2]), string(m[1]), string(m[2]))
		}
	}
}
