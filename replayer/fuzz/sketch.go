package fuzz

import (
	"strconv"
	"strings"

	"github.com/shellac-harness/shellac/cast"
)

// Sketch shows a finding's reads in one line, each quoted.
func (f Finding) Sketch() string {
	const longest = 240
	var reads []string
	for e := range f.Recording.Events {
		if e.Code == cast.Output {
			reads = append(reads, strconv.Quote(string(e.Data[:min(len(e.Data), longest)])))
		}
	}
	line := strings.Join(reads, " ")
	if len(line) > longest {
		return strings.ToValidUTF8(line[:longest], "") + "…"
	}
	return line
}
