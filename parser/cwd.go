package parser

import (
	"net/url"
	"strings"
)

// ParseCwd reads the payload of an OSC sequence, and reports whether it gives
// the working folder: as OSC 633, 7, 9;9 or 1337 do.
func ParseCwd(payload []byte) (path string, ok bool) {
	var f folder
	f.read(payload)
	return f.path, f.path != ""
}

// folder tracks the shell's working folder.
type folder struct {
	path  string
	store store
	// The last report of each kind, since shells repeat them at every prompt.
	mark, url, conEmu, iTerm report
}

type report struct{ value, path string }

// read takes the folder from an OSC payload, and reports whether that is a report of one.
func (f *folder) read(payload []byte) bool {
	var last *report
	var decode func(string) string
	switch {
	case startsWith(payload, "633;P;Cwd="):
		last, decode, payload = &f.mark, markPath, payload[len("633;P;Cwd="):]
	case startsWith(payload, "7;"):
		last, decode, payload = &f.url, urlPath, payload[len("7;"):]
	case startsWith(payload, "9;9;"):
		last, decode, payload = &f.conEmu, func(value string) string { return strings.Trim(value, `"`) }, payload[len("9;9;"):]
	case startsWith(payload, "1337;CurrentDir="):
		last, decode, payload = &f.iTerm, func(value string) string { return value }, payload[len("1337;CurrentDir="):]
	default:
		return false
	}
	if last.value != string(payload) {
		last.value = f.store.keep(view(payload))
		last.path = decode(last.value)
	}
	if last.path != "" {
		f.path = last.path
	}
	return true
}

// startsWith is bytes.HasPrefix for a constant, which the compiler then compares in place.
func startsWith(p []byte, prefix string) bool {
	return len(p) >= len(prefix) && string(p[:len(prefix)]) == prefix
}

func markPath(value string) string {
	if i := strings.IndexByte(value, ';'); i >= 0 {
		value = value[:i] // a nonce follows
	}
	if strings.IndexByte(value, '\\') < 0 {
		return value
	}
	return string(unescape(nil, []byte(value)))
}

// urlPath returns the path in file://HOST/PATH. Shells encode it carelessly, if
// at all, so it is not parsed as a URL: # and ? are part of the name.
func urlPath(value string) string {
	scheme, rest, _ := strings.Cut(value, "://")
	i := strings.IndexByte(rest, '/')
	if i < 0 {
		return ""
	}
	path := rest[i:]
	if scheme == "file" { // kitty-shell-cwd:// is never encoded
		path = percentDecode(path)
	}
	if len(path) > 2 && path[2] == ':' { // /C:/Users
		return path[1:]
	}
	return path
}

func percentDecode(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}
