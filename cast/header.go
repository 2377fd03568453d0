// Package cast reads and writes recordings: lossless asciicast v3 files that
// carry the truth about what was typed.
//
// Any asciicast player opens them. The header's "shellac" key holds a [Meta],
// and extra event codes, which players ignore, hold step boundaries and the
// exact bytes of reads that are not UTF-8. Plain asciicast v2 and v3 files are
// read as recordings without a Meta. Events stream in both directions, so a
// recording need not fit in memory.
package cast

import (
	"fmt"
	"strconv"
	"strings"
)

// Format is the version of the "shellac" header key and of the extra events
// that this package writes, and the newest that it reads.
const Format = 1

// The largest terminal that a recording, scenario or flag may ask for.
const (
	MaxCols = 2000
	MaxRows = 500
)

// Header describes a recording.
type Header struct {
	Size
	// Meta is nil in a recording that another program made.
	Meta *Meta
}

// Nonce returns the secret that the recording's shell was given, if it is known.
func (h Header) Nonce() string {
	if h.Meta == nil {
		return ""
	}
	return h.Meta.Nonce
}

// Meta is what Shellac adds to an asciicast header.
type Meta struct {
	// Format is set by the writer.
	Format   int    `json:"format"`
	Scenario string `json:"scenario,omitempty"`
	Cell
	// Versions holds the version of each shell, theme and script in the cell.
	Versions map[string]string `json:"versions,omitempty"`
	Nonce    string            `json:"nonce,omitempty"`
	// Home is the scratch home, in which the shell started.
	Home string `json:"home,omitempty"`
	// Client names the client that typed the commands, if the recorder did not.
	Client string `json:"client,omitempty"`
	// Sound lists the steps whose marks contradict the truth here, and did not when
	// the recorder typed them. What they show is then the client's doing.
	Sound []int `json:"sound,omitempty"`
	// Simulated names whatever in the stream did not come from a real shell.
	Simulated []string `json:"simulated,omitempty"`
	// Truth has one entry for each submitted command, in order.
	Truth []Truth `json:"truth,omitempty"`
	// Exact says that the stream was built from its truth. Its marks are right,
	// and it gives no code and no folder that the truth does not state.
	Exact bool `json:"exact,omitempty"`
	// After holds, as asciicast, recordings that a parser is given first, to
	// show a fault in what it keeps from one to the next.
	After []string `json:"after,omitempty"`
}

// Cell names one shell × integration × theme.
type Cell struct {
	Shell       string `json:"shell"`
	Integration string `json:"integration"`
	Theme       string `json:"theme"`
}

func (c Cell) String() string { return c.Shell + "/" + c.Integration + "/" + c.Theme }

// Size is a terminal's size in cells.
type Size struct {
	Cols int `json:"cols"`
	Rows int `json:"rows"`
}

// DefaultSize is the size of a terminal that nobody gave one.
var DefaultSize = Size{Cols: 80, Rows: 24}

// ParseSize reads a size written as COLSxROWS.
func ParseSize(text string) (Size, error) {
	cols, rows, _ := strings.Cut(strings.ToLower(text), "x")
	c, colsErr := strconv.Atoi(strings.TrimSpace(cols))
	r, rowsErr := strconv.Atoi(strings.TrimSpace(rows))
	if colsErr != nil || rowsErr != nil {
		return Size{}, fmt.Errorf("%.40q is not a size (write it as 120x40)", text)
	}
	size := Size{Cols: c, Rows: r}
	return size, size.Check()
}

// Check refuses a size that no terminal has.
func (s Size) Check() error {
	if s.Cols < 1 || s.Rows < 1 || s.Cols > MaxCols || s.Rows > MaxRows {
		return fmt.Errorf("terminal size %s is out of range (1x1 to %dx%d)", s, MaxCols, MaxRows)
	}
	return nil
}

func (s Size) String() string { return strconv.Itoa(s.Cols) + "x" + strconv.Itoa(s.Rows) }

// wireHeader is the first line of an asciicast v2 or v3 file.
type wireHeader struct {
	Version int `json:"version"`
	Width   int `json:"width,omitempty"`
	Height  int `json:"height,omitempty"`
	Term    struct {
		Size
		Type string `json:"type,omitempty"`
	} `json:"term"`
	Title   string `json:"title,omitempty"`
	Shellac *Meta  `json:"shellac,omitempty"`
}
