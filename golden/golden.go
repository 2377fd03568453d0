// Package golden keeps what a gate compares against: golden files, lists of
// known failures, and the built-in corpus of recordings.
package golden

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
)

// Format is the version of the golden files that are written, and the newest
// that is read.
const Format = 1

const (
	formatPrefix = "shellac golden "
	parserPrefix = "parser: "
)

// Path returns the name of a recording's golden.
func Path(recording string) string {
	return strings.TrimSuffix(recording, filepath.Ext(recording)) + ".golden"
}

// Render writes a parser's answers as a golden: readable text, free of clocks,
// nonces and scratch paths.
func Render(parserName string, h cast.Header, commands []parser.Command) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s%d\n%s%s\n", formatPrefix, Format, parserPrefix, literal(parserName))
	stable := stabiliser(h.Meta).Replace
	for _, c := range commands {
		out.WriteByte('\n')
		writeText(&out, "command", stable(c.Command))
		fmt.Fprintf(&out, "status: %s\n", literal(string(c.Status)))
		if c.Exit != nil {
			fmt.Fprintf(&out, "exit: %d\n", *c.Exit)
		}
		if c.Status == parser.NotRun {
			continue // What shows around such a line is the terminal's echo, and a matter of timing.
		}
		writeText(&out, "cwd", stable(c.Cwd))
		writeText(&out, "output", stable(c.Output))
		if c.Omitted > 0 {
			fmt.Fprintf(&out, "omitted: %d\n", c.Omitted)
		}
	}
	return out.Bytes()
}

func stabiliser(meta *cast.Meta) *strings.Replacer {
	var pairs []string
	if meta != nil && meta.Nonce != "" {
		pairs = append(pairs, meta.Nonce, "<nonce>")
	}
	if meta != nil && len(meta.Home) > 1 {
		pairs = append(pairs, meta.Home, "~")
		if len(meta.Versions) > 0 { // The recorder made it, so its home is in a scratch folder.
			pairs = append(pairs, path.Dir(meta.Home), "<scratch>")
		}
	}
	return strings.NewReplacer(pairs...)
}

// keptLines is how much of each end of a long text is written out. A digest
// stands for the rest.
const keptLines = 100

// writeText writes one line beside its key, and whole lines below it.
func writeText(out *bytes.Buffer, key, text string) {
	if text == "" {
		return
	}
	if !strings.Contains(text, "\n") {
		fmt.Fprintf(out, "%s: %s\n", key, literal(text))
		return
	}
	fmt.Fprintf(out, "%s:\n", key)
	text, ended := strings.CutSuffix(text, "\n")
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		if end := len(lines) - keptLines; i == keptLines && end > 2*keptLines {
			fmt.Fprintf(out, "  (%d lines, sha256 %.8x)\n", end-i, sha256.Sum256([]byte(strings.Join(lines[i:end], "\n"))))
			i = end
		}
		out.WriteString(strings.TrimRight("  | "+literal(lines[i]), " ") + "\n")
	}
	if !ended {
		out.WriteString("  (no final newline)\n")
	}
}

// literal quotes a line that an editor would change, or a reader not see whole.
func literal(line string) string {
	if strings.HasPrefix(line, `"`) || strings.TrimRightFunc(line, unicode.IsSpace) != line ||
		strings.ContainsFunc(line, func(r rune) bool { return r != '\t' && (!unicode.IsGraphic(r) || r == unicode.ReplacementChar) }) {
		return strconv.QuoteToGraphic(line)
	}
	return line
}

// File is a golden as it is stored, less what editors and Git add to text.
type File string

// Parse reads a stored golden. It refuses one of a newer format.
func Parse(data []byte) (File, error) {
	data, _, err := transform.Bytes(textunicode.BOMOverride(transform.Nop), data)
	var text strings.Builder
	for line := range bytes.Lines(bytes.TrimSpace(data)) {
		text.Write(bytes.TrimRight(line, " \t\r\n"))
		text.WriteByte('\n')
	}
	first, _, _ := strings.Cut(text.String(), "\n")
	if format, _ := strconv.Atoi(strings.TrimPrefix(first, formatPrefix)); format > Format {
		return "", fmt.Errorf("golden format %d is newer than format %d, which this Shellac reads: upgrade Shellac", format, Format)
	}
	return File(text.String()), err
}

// Other returns the parser whose golden this is, if that is not the one named.
func (f File) Other(parserName string) (owner string, other bool) {
	_, rest, _ := strings.Cut(string(f), "\n")
	line, _, _ := strings.Cut(rest, "\n")
	owner, named := strings.CutPrefix(line, parserPrefix)
	return owner, named && owner != literal(parserName)
}

// Diff returns a unified diff from the stored golden to a rendered one, or "".
func (f File) Diff(name string, rendered []byte) string {
	return udiff.Unified(name, "the parser's answers", string(f), string(rendered))
}
