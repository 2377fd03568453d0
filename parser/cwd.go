package parser

import (
	"bytes"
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
	path string
	// The last report of each kind, since shells repeat them at every prompt.
	seen [4]struct {
		report []byte
		path   string
	}
}

// read takes the folder from an OSC payload that reports one.
func (f *folder) read(payload []byte) {
	for i, prefix := range [...]string{"633;P;Cwd=", "7;", "9;9;", "1337;CurrentDir="} {
		if len(payload) <= len(prefix) || payload[0] != prefix[0] || string(payload[:len(prefix)]) != prefix {
			continue
		}
		seen := &f.seen[i]
		if !bytes.Equal(seen.report, payload) {
			seen.report, seen.path = append(seen.report[:0], payload...), decodeFolder(prefix, payload[len(prefix):])
		}
		if seen.path != "" {
			f.path = seen.path
		}
		return
	}
}

func decodeFolder(prefix string, value []byte) string {
	switch prefix {
	case "633;P;Cwd=":
		value, _ = cutArg(value) // a nonce may follow
		return string(unescape(make([]byte, 0, 128), value))
	case "7;":
		return urlPath(string(value))
	case "9;9;":
		return string(bytes.Trim(value, `"`))
	}
	return string(value)
}

// urlPath returns the path in file://HOST/PATH. Shells encode it carelessly, if
// at all, so it is not parsed as a URL: # and ? are part of the name.
func urlPath(s string) string {
	scheme, rest, _ := strings.Cut(s, "://")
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
