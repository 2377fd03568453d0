package launch

import (
	"bytes"
	"os"
)

// Hostname stands for the machine's name in a recording. A container has it for real.
const Hostname = "shellac"

// HideHostname returns a function that takes the machine's name out of the
// marks that report the working folder (OSC 7) in one read, and changes nothing
// else. fish and nu get that name from the kernel, so no variable hides it.
func HideHostname() func(read []byte) []byte {
	name, _ := os.Hostname()
	return func(read []byte) []byte {
		if name == "" || !bytes.Contains(read, []byte("]7;")) {
			return read
		}
		for _, mark := range []string{"]7;file://", "]7;kitty-shell-cwd://"} {
			read = bytes.ReplaceAll(read, []byte(mark+name+"/"), []byte(mark+Hostname+"/"))
		}
		return read
	}
}
