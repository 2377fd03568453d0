package terminal

import "strings"

// Paste returns the keys that put text in a line editor without submitting any
// of its lines. That is a bracketed paste, unless addLine holds the keys with
// which a shell that has none starts a new line.
func Paste(text, addLine string) string {
	if addLine != "" {
		return strings.ReplaceAll(text, "\n", addLine)
	}
	return "\x1b[200~" + strings.ReplaceAll(text, "\n", "\r") + "\x1b[201~"
}
