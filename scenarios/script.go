package scenarios

import (
	"fmt"
	"strings"
)

// Script returns Shellac's own integration script for a family of shells.
func Script(family string) (string, error) {
	data, err := embedded.ReadFile("scripts/shellac." + strings.Replace(strings.TrimRight(family, "34"), "pwsh", "ps1", 1))
	if err != nil {
		return "", fmt.Errorf("there is no script for %q, only for %s", family, strings.Join(DefaultShells(), ", "))
	}
	return string(data), nil
}

var quoteStyles = []string{"posix", "fish", "pwsh", "nu"}

// Quoted returns text as one word of the shell's language.
func (s *Shell) Quoted(text string) string {
	switch s.Quote {
	case "fish":
		return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'"
	case "pwsh":
		// PowerShell takes curly quotes for straight ones.
		return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’").Replace(text) + "'"
	case "nu":
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
