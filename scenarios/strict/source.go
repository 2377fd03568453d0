package strict

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// source checks a file's tree before any of it is decoded.
type source struct {
	// bangs holds the line and column of each "!". The tree forgets one that
	// stands alone, as in `run: ! true`.
	bangs map[[2]int]bool
	// anchors holds the expanded size of each node that has an anchor.
	anchors map[*yaml.Node]int
}

func scan(data []byte) (source, error) {
	src := source{bangs: map[[2]int]bool{}, anchors: map[*yaml.Node]int{}}
	number := 0
	for line := range bytes.Lines(data) {
		if number++; !utf8.Valid(line) {
			return src, &Error{Line: number, Text: "this line is not UTF-8: save the file as UTF-8"}
		}
		column, last := 0, ' '
		for _, r := range string(line) {
			if column++; r == '!' && strings.ContainsRune(" \t[{,", last) {
				src.bangs[[2]int{number, column}] = true
			}
			last = r
		}
	}
	return src, nil
}

// vet returns a node's size with its aliases expanded. It refuses what would
// take too long to decode, and a tag that would be dropped from a command.
func (s source) vet(node *yaml.Node) (int, error) {
	const bytesInValue = 64
	switch {
	case node.Alias != nil:
		return s.anchors[node.Alias], nil
	case node.Kind == yaml.MappingNode && len(node.Content) > 2*MaxKeys:
		return 0, At(node, "there are more keys here than the limit of %d", MaxKeys)
	case node.Kind == yaml.ScalarNode && s.bangs[[2]int{node.Line, node.Column}] && (node.Style&yaml.TaggedStyle == 0 || node.Tag != "!!str"):
		return 0, At(node, `YAML takes a leading "!" for a tag: put the text in single quotes`)
	case node.Anchor != "":
		s.anchors[node] = MaxNodes + 1 // This is its size if it holds itself.
	}
	size := 1 + len(node.Value)/bytesInValue
	for _, child := range node.Content {
		n, err := s.vet(child)
		if err != nil {
			return 0, err
		}
		if size += n; size > MaxNodes {
			return 0, At(child, "with its aliases expanded the file holds more than the limit of %d values", MaxNodes)
		}
	}
	if node.Anchor != "" {
		s.anchors[node] = size
	}
	return size, nil
}
