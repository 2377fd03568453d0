package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/parser/vt"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/page.js
	pageJS string
)

// maxPageBytes is what a browser opens with ease. Cases past it get no evidence.
const maxPageBytes = 64 << 20

// HTML returns a reporter that writes one page, which works offline.
func HTML(file string, total int) Reporter { return &page{file: file, left: total} }

type page struct {
	file string
	left int
	// cases holds a JSON object for each, and a comma between two.
	cases bytes.Buffer
}

// pageCase is the Case of page.js.
type pageCase struct {
	Result
	Subject  string    `json:"subject"`
	Evidence *evidence `json:"evidence,omitempty"`
}

func (p *page) Add(r Result) error {
	c := pageCase{Result: r, Subject: OneLine(r.Subject)}
	for _, text := range []*string{&c.Scenario, &c.Shell, &c.Integration, &c.Theme, &c.Reason, &c.Diff} {
		*text = vt.Visible(clip(*text, 100_000))
	}
	if r.Source != nil && p.cases.Len() < maxPageBytes {
		c.Evidence = gather(r)
	}
	if p.left--; p.cases.Len() > 0 {
		p.cases.WriteByte(',')
	}
	// The encoder writes < as an escape, so that no text can end the script that holds it.
	return json.NewEncoder(&p.cases).Encode(c)
}

func (p *page) Close() error {
	if p.left > 0 {
		if err := p.Add(cutShort(p.left)); err != nil {
			return err
		}
	}
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	policy := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", hash(pageCSS), hash(pageJS))
	head, tail, _ := strings.Cut(strings.NewReplacer("{{policy}}", policy, "{{style}}", pageCSS, "{{script}}", pageJS).Replace(pageHTML), "{{cases}}")
	return atomicfile.Write(p.file, func(out io.Writer) error {
		_, err := io.Copy(out, io.MultiReader(strings.NewReader(head), &p.cases, strings.NewReader(tail)))
		return err
	})
}
