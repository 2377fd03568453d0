package live

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

const ctrlC, ctrlD = "\x03", "\x04"

// PSReadLine has no bracketed paste, so a newline and a tab each need a key.
const (
	pwshTab      = "\x1b[23;8~"
	pwshBindings = "Set-PSReadLineKeyHandler -Chord Ctrl+Alt+Shift+F12 -Function AddLine; " +
		"Set-PSReadLineKeyHandler -Chord Ctrl+Alt+Shift+F11 -ScriptBlock { [Microsoft.PowerShell.PSConsoleReadLine]::Insert([char]9) }"
)

// typable returns a command as it is to be typed. It refuses one that a line
// editor would take for keys, since something else would then run.
func typable(command string) (string, error) {
	if !utf8.ValidString(command) {
		return "", errors.New("the command is not valid UTF-8")
	}
	text := strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(command, "\ufeff"), "\r\n", "\n"), "\r\n")
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return "", fmt.Errorf("the command holds the control character %q, which the shell would take for a key: write it as an escape", r)
		}
	}
	return text, nil
}

// keysFor puts text in the editor, and submits none of it. One line is pasted
// as well: that keeps it from plugins that act on keys, such as pairing quotes.
func keysFor(text string, shell scenarios.Shell) string {
	if text == "" {
		return ""
	} else if shell.Family == "pwsh" {
		text = strings.ReplaceAll(text, "\t", pwshTab)
	}
	return terminal.Paste(text, shell.AddLine)
}

// counted returns a prefix that holds n, and leaves the last status as it is.
func counted(family string, n int) string {
	switch family {
	case "pwsh":
		return fmt.Sprintf("<# %d #> ", n)
	case "zsh": // At its prompt, # starts no comment.
		return fmt.Sprintf("() { return $? } %d; ", n)
	}
	return fmt.Sprintf("# %d\n", n)
}

// withKeyBindings has pwsh bind the keys that [keysFor] sends, after its profile.
func withKeyBindings(argv []string) []string {
	argv = slices.Clone(argv)
	if last := len(argv) - 1; last > 0 && strings.EqualFold(argv[last-1], "-Command") {
		argv[last] += "; " + pwshBindings
		return argv
	}
	return append(argv, "-NoExit", "-Command", pwshBindings)
}
