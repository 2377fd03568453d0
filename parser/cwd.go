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
	seen [4]struct{ report, path string }
}

// read takes the folder from an OSC payload, and reports whether that is a report of one.
func (f *folder) read(payload []byte) bool {
	switch {
	case startsWith(payload, "633;P;Cwd="):
		f.take(0, payload[len("633;P;Cwd="):], markPath)
	case startsWith(payload, "7;"):
		f.take(1, payload[len("7;"):], urlPath)
	case startsWith(payload, "9;9;"):
		f.take(2, payload[len("9;9;"):], func(value string) string { return strings.Trim(value, `"`) })
	case startsWith(payload, "1337;CurrentDir="):
		f.take(3, payload[len("1337;CurrentDir="):], func(value string) string { return value })
	default:
		return false
	}
	return true
}

// startsWith is bytes.HasPrefix for a constant, which the compiler then compares in place.
func startsWith(p []byte, prefix string) bool {
	return len(p) >= len(prefix) && string(p[:len(prefix)]) == prefix
}

func (f *folder) take(kind int, value []byte, decode func(string) string) {
	seen := &f.seen[kind]
	if seen.report != string(value) {
		seen.report = f.store.keep(view(value))
		seen.path = decode(seen.report)
	}
	if seen.path != "" {
		f.path = seen.path
	}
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
