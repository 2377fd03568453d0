package parser

// ParseCwd reads the payload of an OSC sequence, and reports whether it gives
// the working folder: as OSC 633, 7, 9;9 or 1337 do.
func ParseCwd(payload []byte) (path string, ok bool) {
	var f folder
	f.read(payload)
	return f.path, f.path != ""
}
