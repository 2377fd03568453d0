package redact

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// A rule finds one form of secret or name.
type rule struct {
	kind Kind
	// keywords, with | between, are what a match starts with, in any case.
	// Each has three bytes or more.
	keywords string
	// alone says that a keyword must not continue a word.
	alone bool
	find  search
}

// A search gets the text before a keyword and the text from it on, and returns
// the value's range in the latter.
type search func(before, text []byte) (start, end int)

// pattern returns a search for a regular expression that starts at the keyword.
// The value is the first group that took part.
func pattern(expr string) search {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + expr + `)`) })
	return func(_, text []byte) (int, int) {
		if !strings.Contains(expr, `\s`) { // a short text keeps the search quick
			text, _, _ = bytes.Cut(text, []byte("\n"))
		}
		m := compiled().FindSubmatchIndex(text)
		for i := 2; i < len(m); i += 2 {
			if m[i] >= 0 {
				return m[i], m[i+1]
			}
		}
		return 0, 0
	}
}

// prefixed returns the rule for tokens that name their issuer. The prefix is
// public, and stays to tell a reader what was there.
func prefixed(prefixes, body string) *rule {
	quoted := strings.ReplaceAll(regexp.QuoteMeta(prefixes), `\|`, "|")
	// A prefix as short as "sk-" also ends words.
	alone := len(strings.Split(prefixes, "|")[0]) == 3
	return &rule{Token, prefixes, alone, pattern(`(?:` + quoted + `)(` + body + `)`)}
}

// value is a quoted or bare word of a shell, a URL or a settings file. A bare
// one never ends in the end-of-line mark of zsh or fish.
const value = `(?:"((?:[^"\\]|\\.)+)"|'([^']+)'|["']?([^ \t\r"'` + "`" + `;&|<>⏎¶]*[^ \t\r"'` + "`" + `;&|<>⏎¶%#,)}\\]))`

var rules = sync.OnceValue(func() []*rule {
	return []*rule{
		prefixed("ghp_|gho_|ghu_|ghs_|ghr_|github_pat_", `\w{16,}`),
		prefixed("glpat-|glptt-|gldt-|glrt-|glsa_|glc_", `[\w.=-]{18,}`),
		prefixed("AKIA|ASIA|ABIA|ACCA", `[A-Z0-9]{16}\b`),
		prefixed("AIza|GOCSPX-|ya29.", `[\w.-]{24,}`),
		prefixed("xoxa-|xoxb-|xoxc-|xoxe-|xoxp-|xoxr-|xoxs-|xapp-", `[\w-]{10,}`),
		prefixed("sk_live_|sk_test_|rk_live_|rk_test_|whsec_", `[A-Za-z0-9]{10,}`),
		prefixed("sk-", `(?:ant|proj|svcacct|admin|or|live)-[\w-]{16,}|[A-Za-z0-9]{20,}`),
		prefixed("npm_|gsk_|xai-|pplx-|dop_v1_|doo_v1_|shpat_|shpss_|shpca_|lin_api_|sbp_|ntn_|rubygems_|dapi", `[A-Za-z0-9]{30,}`),
		prefixed("hf_|r8_", `[A-Za-z0-9]{30,}`),
		prefixed("pypi-Ag|dckr_pat_|hvs.|hvb.|tskey-|sntrys_|sntryu_|PMAK-|ATATT|dp.pt.|AGE-SECRET-KEY-", `[\w=+/-]{20,}`),
		prefixed("SG.", `[\w-]{16,}\.[\w-]{16,}`),
		prefixed("eyJ", `[\w-]{8,}\.[\w-]{8,}\.[\w-]*`),
		prefixed("hooks.slack.com/services/|discord.com/api/webhooks/", `[\w/-]{20,}`),
		{Token, "bearer ", true, pattern(`(?i:bearer) +([\w.~+/-]*[\d_.][\w.~+/-]{6,}=*|[\w.~+/-]{16,}=*)`)},
		{Token, "authorization", false, pattern(`(?i:authorization["']?[:=] *["']?(?:basic|token|bearer|digest|negotiate)) +([\w.~+/-]{4,}=*)`)},
		{Token, "cookie:", true, pattern(`(?i:cookie): *([\w.-]+=[^"']{8,})`)},
		{Token, "sig=|signature=", true, pattern(`\w+=([\w%+/=-]{16,})`)},
		{Token, "token|secret|apikey|api-key|_key|accesskey|access-key|accountkey|privatekey|secretkey|credential|_auth|_pat", false, assigned(false)},
		{Key, "-----BEGIN ", false, pattern(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----((?:\s+|\\n|[A-Za-z0-9+/=]{16,}|[\w-]+: .*)+(?:[A-Za-z0-9+/=]*\s*(?:=\S{4}\s*)?)??)(?:-----END|$)|` +
			`-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----((?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,})+)`)},
		{Password, "password|passwd|passphrase|_pass|_pwd|;pwd", false, assigned(true)},
		{Password, "://", false, pattern(`://[^ /:@"']*:([^ /"'$][^ /"']*)@[\w\[]`)},
		{Token, "://", false, pattern(`://([\w-]{20,})(?::[\w-]*)?@`)},
		{Password, "curl ", true, pattern(`curl (?:.* )?(?:-u ?|--user[ =])["']?[^ :]+:([^ "'$][^ "']*)`)},
		{Password, "mysql|mariadb", true, pattern(`\w+ (?:.* )?-p` + value)},
		{Password, "sshpass |docker login ", true, pattern(`(?:sshpass|docker login(?: .*)?) -p ?` + value)},
		{User, `/home/|/Users/|\Users\|\home\`, false, homeFolder()},
		{User, "USER=|LOGNAME=|USERNAME=", true, atLineStart(pattern(`[A-Z]+=([\pL_][\pL\d._-]*)$`))},
		{Host, "HOSTNAME=|COMPUTERNAME=", true, atLineStart(pattern(`[A-Z]+=([\w.-]+)$`))},
		{Host, "file://|kitty-shell-cwd://", true, except(pattern(`[\w-]+://([\w.-]+)/`), "localhost", ".", "..")},
	}
})

// assigned finds the value that is given to a name that ends in the keyword.
func assigned(password bool) search {
	const name = `[_;]?[A-Za-z]+(?:-key|-KEY|-Key)?`
	set := pattern(name + `(?:_\d+)?\\?["']?(?: *[:=]>? *|:=)` + value)
	spaced := pattern(name + ` +` + value)
	setter := sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:(?:^|\s)--?[\w-]*|\b(?:set +-\w+(?: +-\w+)*|setenv|setx) +\w*)$`)
	})
	return func(before, text []byte) (int, int) {
		word := 1
		for word < len(text) && isLetter(text[word]) {
			word++
		}
		if word == len(text) || strings.IndexByte(`:= "'\_-`, text[word]) < 0 {
			return 0, 0
		}
		if !secretName().Match(append([]byte("_"), text[:word]...)) && !bytes.HasSuffix(bytes.ToLower(text[:word]), []byte("key")) &&
			!bytes.HasPrefix(bytes.ToLower(text[word:min(len(text), word+4)]), []byte("-key")) && text[0] != ';' {
			return 0, 0 // "tokens", "_path"
		}
		start, end := set(nil, text)
		flag := false
		if start == end && (text[word] == ' ' || text[word] == '-') && setter().Match(lineEnd(before, 60)) {
			start, end = spaced(nil, text)
			flag = true
		}
		if start == end {
			return 0, 0
		}
		secret, joint := text[start:end], text[start-1]
		quoted := joint == '"' || joint == '\''
		tight := joint == '=' || quoted
		last := end == len(text) || text[end] == '\n'
		switch {
		case strings.IndexByte("$({[*=~", secret[0]) >= 0 && (joint != '\'' || secret[0] == '*'), ordinary()[strings.ToLower(string(secret))]:
			return 0, 0 // a reference to a secret, or a word in its place
		case flag && (secret[0] == '-' || string(bytes.ToUpper(secret)) == string(secret) && isPlain(bytes.ToLower(secret))):
			return 0, 0 // another flag, or a line of help
		case !password && (len(secret) < 6 || secret[0] == '/' && !isRandom(secret)):
			return 0, 0
		case !password && text[0] == '_' && len(secret) < 16 && !bytes.ContainsAny(secret, "0123456789"):
			return 0, 0 // sort_key=created
		case !tight && !flag && (bytes.ContainsAny(secret, "([") || isPlain(secret) && (!password || !last)):
			return 0, 0 // code, or a sentence such as "Unexpected token: identifier"
		}
		return start, end
	}
}

// homeFolder finds the name in a path that starts with a home folder.
func homeFolder() search {
	const name = `[\pL\pM\d_][\pL\pM\d._-]*[\pL\pM\d_]|\pL`
	// Only on Windows do such names have spaces.
	find := except(pattern(`\\+Users\\+((?:`+name+`)(?: (?:`+name+`)){1,2})(?:[\\>"]|$)|[/\\]+(?:Users|home)[/\\]+(`+name+`)`),
		"Public", "Shared", "Default", "All Users", "linuxbrew")
	root := sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[^\w.~/-]|(?:^|\W)-\w|/(?:[a-z]|var|usr|export|Data)|(?:file|cwd)://[\w.-]*|\\wsl[\w.$]*\\+[\w.-]+)$`)
	})
	return func(before, text []byte) (int, int) {
		word := lineEnd(before, 100)
		word = word[bytes.LastIndexAny(word, " \n=\"'")+1:]
		if len(word) > 0 && !root().Match(word) {
			return 0, 0
		}
		return find(before, text)
	}
}

func except(find search, values ...string) search {
	return func(before, text []byte) (int, int) {
		start, end := find(before, text)
		for _, v := range values {
			if string(text[start:end]) == v {
				return 0, 0
			}
		}
		return start, end
	}
}

func atLineStart(find search) search {
	return func(before, text []byte) (int, int) {
		if len(before) > 0 && before[len(before)-1] != '\n' {
			return 0, 0
		}
		return find(before, text)
	}
}

// lineEnd returns at most the last n bytes of the last line of text.
func lineEnd(text []byte, n int) []byte {
	text = text[max(0, len(text)-n):]
	return text[bytes.LastIndexByte(text, '\n')+1:]
}
