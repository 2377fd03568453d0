// Package strict decodes YAML that people write, with errors that name the
// file, the line and the likely key.
package strict

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"
)

// Limits on one file.
const (
	MaxBytes = 16 << 20
	// MaxNodes counts the values with every alias expanded, and a long text as many.
	MaxNodes = 1_000_000
	// MaxKeys is for one mapping, whose keys the YAML library compares in pairs.
	MaxKeys = 5000
)

// Error is a mistake at one line of a file. Whoever decodes the file fills in File.
type Error struct {
	File string
	Line int
	Text string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Text) }

// At returns an error at a node's line.
func At(node *yaml.Node, format string, args ...any) error {
	return &Error{Line: node.Line, Text: fmt.Sprintf(format, args...)}
}

// ReadFile reads a file that is within [MaxBytes].
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, MaxBytes>>20)
	}
	return data, err
}

// Unmarshal decodes the one document in data into out, which an empty file
// leaves as it is. Every error is an [*Error].
func Unmarshal(file string, data []byte, out any) error {
	err := unmarshal(data, out)
	if err == nil {
		return nil
	}
	var placed *Error
	if !errors.As(err, &placed) {
		placed = libraryError(err)
	}
	placed.File = file
	return placed
}

// libraryError places an error of the YAML library, and adds the usual way out.
func libraryError(err error) *Error {
	placed := &Error{Line: 1, Text: strings.TrimPrefix(err.Error(), "yaml: ")}
	if m := regexp.MustCompile(`line (\d+): (.*)`).FindStringSubmatch(placed.Text); m != nil {
		placed.Line, _ = strconv.Atoi(m[1])
		placed.Text = m[2]
		// The library's parser counts lines from 0, and its scanner from 1.
		if regexp.MustCompile(`^did not find expected (key|node content|'[-,]'|<document start>)`).MatchString(placed.Text) {
			placed.Line++
		}
	}
	if _, wellFormed := errors.AsType[*yaml.TypeError](err); !wellFormed {
		placed.Text += " (indent with spaces, and put text that holds YAML's own signs in single quotes)"
	}
	return placed
}

func unmarshal(data []byte, out any) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return err
	}
	src, err := scan(data)
	if err != nil {
		return err
	}
	var doc, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return err
	}
	if err := decoder.Decode(&second); err == nil && second.Content[0].Tag != "!!null" {
		return At(&second, "a second document starts here: give it a file of its own")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if _, err := src.vet(&doc); err != nil {
		return err
	}
	return Decode(doc.Content[0], out)
}

// Suggest returns the end of a message about an unknown name: the choice that
// is likely meant or, if none is and they are few, all of them.
func Suggest(name string, choices []string) string {
	best, bestDistance := "", max(len(name)/3, 2)+1
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(strings.ToLower(name[:min(len(name), 100)]), choice)
		if len(name) > 2 && (strings.HasPrefix(choice, name) || strings.HasPrefix(name, choice)) {
			distance = min(distance, 2)
		}
		if distance < bestDistance {
			best, bestDistance = choice, distance
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf(" (did you mean %q?)", best)
	case len(choices) > 0 && len(choices) <= 16:
		return " (use one of " + strings.Join(choices, ", ") + ")"
	}
	return ""
}
