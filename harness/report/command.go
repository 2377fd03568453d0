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
	_, err := fmt.Fprintf(out, "$ %s\n%s%s\n", strings.ReplaceAll(vt.Visible(c.Command), "\n", "\n> "), output, Ending(c))
	return err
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
