package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
)

// WriteCommand prints an answer for a person: the command, its output and its end.
func WriteCommand(out io.Writer, c parser.Command) error {
	output := vt.Visible(c.Output)
	if output != "" && !strings.HasSuffix(output, "\n") {
		output += "\n"
	}
	_, err := fmt.Fprintf(out, "%s\n%s%s\n", Prompted(c.Command), output, Ending(c))
	return err
}

// Prompted shows a command's text as if it were typed at a prompt.
func Prompted(command string) string {
	return "$ " + strings.ReplaceAll(vt.Visible(command), "\n", "\n> ")
}

// Ending says in brackets how a command ended.
func Ending(c parser.Command) string {
	ending := string(c.Status)
	if c.Exit != nil {
		ending = fmt.Sprintf("exit %d", *c.Exit)
	} else if c.Status == parser.Finished {
		ending = "finished, exit code unknown"
	}
	if c.Omitted > 0 {
		ending += fmt.Sprintf("; %d bytes of output omitted", c.Omitted)
	}
	return "[" + ending + "]"
}
