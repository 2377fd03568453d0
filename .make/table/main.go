// Table turns verdicts into a Markdown table of how many cases held, and puts it in a page.
//
//	table PAGE NAME ROW COLUMN FILE...
//
// Each FILE holds lines of `shellac run --json`. ROW and COLUMN are templates over
// a line's keys, its scenario's kind, and its file's name as {{.label}}. The table
// replaces what lies between <!-- NAME --> and <!-- end -->.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/shellac-harness/shellac/scenarios"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// An axis is the rows or the columns, in the order in which they come.
type axis struct {
	*template.Template
	names []string
}

func (a *axis) place(verdict map[string]any) string {
	var name strings.Builder
	if must(0, a.Execute(&name, verdict)); !slices.Contains(a.names, name.String()) {
		a.names = append(a.names, name.String())
	}
	return name.String()
}

func main() {
	page, marker := os.Args[1], "<!-- "+os.Args[2]+" -->\n"
	rows, columns := axis{Template: must(template.New("").Parse(os.Args[3]))}, axis{Template: must(template.New("").Parse(os.Args[4]))}
	kinds := map[any]string{}
	for _, s := range must(scenarios.NewCatalog().Scenarios()) {
		kinds[s.Name] = s.Kind
	}
	held, judged := map[[2]string]int{}, map[[2]string]int{}
	for _, file := range os.Args[5:] {
		for line := range bytes.Lines(must(os.ReadFile(file))) {
			var verdict map[string]any
			if must(0, json.Unmarshal(line, &verdict)); verdict["verdict"] == "skip" {
				continue
			}
			verdict["kind"], verdict["label"] = kinds[verdict["scenario"]], filepath.Base(file)
			cell := [2]string{rows.place(verdict), columns.place(verdict)}
			if judged[cell]++; verdict["verdict"] == "pass" {
				held[cell]++
			}
		}
	}
	table := "| | " + strings.Join(columns.names, " | ") + " |\n|" + strings.Repeat("---|", len(columns.names)+1) + "\n"
	for _, row := range rows.names {
		table += "| " + row + " |"
		for _, column := range columns.names {
			switch cell := [2]string{row, column}; {
			case judged[cell] == 0:
				table += " |"
			case held[cell] == judged[cell]:
				table += fmt.Sprintf(" %d/%d |", held[cell], judged[cell])
			default:
				table += fmt.Sprintf(" **%d/%d** |", held[cell], judged[cell])
			}
		}
		table += "\n"
	}
	before, rest, found := strings.Cut(string(must(os.ReadFile(page))), marker)
	end := strings.Index(rest, "<!-- end -->")
	if !found || end < 0 {
		log.Fatalf("%s has no place for the table %s", page, os.Args[2])
	}
	must(0, os.WriteFile(page, []byte(before+marker+table+rest[end:]), 0o666))
}
