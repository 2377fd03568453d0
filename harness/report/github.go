package report

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"strings"
)

// GitHub shows 10 errors for a step, and takes a summary of up to 1 MiB.
const maxAnnotations, maxSummarised, maxDetailBytes = 10, 100, 1500

// GitHub returns a reporter for GitHub Actions. It writes annotations to log,
// and adds to the job's summary if that file is named. Until it is closed the
// runner ignores workflow commands, so that recorded text cannot give one.
func GitHub(log io.Writer, summary string, total int) Reporter {
	g := &github{log: log, summary: summary, total: total, resume: rand.Text(), tally: Tally{}}
	fmt.Fprintf(log, "::stop-commands::%s\n", g.resume)
	return g
}

type github struct {
	log             io.Writer
	summary, resume string
	total           int
	tally           Tally
	grid            grid
	failures        []Result
}

func (g *github) Add(r Result) error {
	g.tally[r.Verdict]++
	if g.grid.add(r); r.Verdict.Fails() && len(g.failures) < maxSummarised {
		g.failures = append(g.failures, r)
	}
	return nil
}

func (g *github) Close() error {
	if left := g.total - g.tally.Total(); left > 0 {
		_ = g.Add(cutShort(left))
	}
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := func(text string) string {
		return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(message.Replace(OneLine(text)))
	}
	_, err := fmt.Fprintf(g.log, "::%s::\n", g.resume)
	for _, r := range g.failures[:min(len(g.failures), maxAnnotations)] {
		where := ""
		if r.File != "" {
			where = fmt.Sprintf("file=%s,line=%d,", property(r.File), max(r.Line, 1))
		}
		fmt.Fprintf(g.log, "::error %stitle=%s::%s\n", where, property(string(r.Verdict)+" "+r.Name()), message.Replace(clip(Details(r), maxDetailBytes)))
	}
	return cmp.Or(err, g.summarise())
}

func (g *github) summarise() error {
	if g.summary == "" {
		return nil
	}
	// A block of HTML that starts with <pre> runs to its end tag, so no Markdown acts in it.
	pre := func(text string) string { return "<pre>" + html.EscapeString(strings.Trim(text, "\n")) + "</pre>\n\n" }
	plain := NewConsole(io.Discard)
	var grid strings.Builder
	g.grid.draw(&grid, plain)
	text := "## Shellac: " + g.tally.counts(plain) + "\n\n" + pre(clip(grid.String(), 20_000))
	for _, r := range g.failures {
		text += pre(fmt.Sprintf("%s %s\n%s", r.Verdict, clip(OneLine(r.Name()), 200), clip(Details(r), maxDetailBytes)))
	}
	if more := g.tally[Fail] + g.tally[Fixed] + g.tally[Error] - len(g.failures); more > 0 {
		text += fmt.Sprintf("%d more are in the log.\n", more)
	}
	file, err := os.OpenFile(g.summary, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
