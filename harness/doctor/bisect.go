package doctor

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A script is a start-up file, or a file that one may source.
type script struct {
	real, copy, text string
	// via lists the lines by which the search came to it.
	via []string
}

func (s *script) lines() []string { return slices.Collect(strings.Lines(s.text)) }

func (b block) source() string {
	return strings.TrimRight(strings.Join(b.lines()[max(b.from, 0):b.to], ""), "\r\n")
}

// write makes the copy lack some blocks. The other lines keep their numbers.
func (s *script) write(without []block) error {
	lines := s.lines()
	for _, b := range without {
		if b.script != s || len(lines) == 0 {
			continue
		}
		for i := max(b.from, 0); i < b.to; i++ {
			lines[i] = "\n"
		}
		lines[max(b.from, 0)] = b.standIn + "\n"
	}
	if err := os.WriteFile(s.copy, []byte(strings.Join(lines, "")), 0o600); err != nil {
		return err
	}
	// It must be newer than a copy that zsh has compiled.
	soon := time.Now().Add(time.Minute)
	return os.Chtimes(s.copy, soon, soon)
}

// maxCauses is more than a person would mend before they run the doctor again.
const maxCauses = 5

// causes returns blocks without which the set-up is sound, each of them needed,
// and whether it is sound without them.
func (d *doctor) causes() (found []block, sound bool) {
	for !sound && len(found) < maxCauses && d.err == nil {
		clear(d.entered)
		cause := d.narrow(d.roots, slices.Clone(found))
		if cause.script == nil || slices.Contains(found, cause) {
			break
		}
		found = append(found, cause)
		sound = d.sound(found)
	}
	// Cutting a file short can make a fault of its own, which a later line would have undone.
	for i := len(found) - 2; sound && i >= 0; i-- {
		if rest := slices.Delete(slices.Clone(found), i, i+1); d.sound(rest) {
			found = rest
		}
	}
	return found, sound
}

// narrow finds the smallest block that brings the fault on. The set-up has it
// with all of blocks, and not with none of them, where without is left out.
func (d *doctor) narrow(blocks, without []block) (cause block) {
	for len(blocks) > 0 && d.err == nil {
		low, high := 0, len(blocks)
		for high-low > 1 {
			if middle := (low + high) / 2; d.sound(slices.Concat(without, blocks[middle:])) {
				low = middle
			} else {
				high = middle
			}
		}
		cause, without = blocks[low], slices.Concat(without, blocks[high:])
		blocks = d.parts(cause, without)
	}
	return cause
}

// parts returns what a block is made of, if the fault lies in those: the blocks
// inside it, or else the files that it loads.
func (d *doctor) parts(b block, without []block) []block {
	if inside := d.inside(b); len(inside) > 0 && (b.from < 0 || d.sound(slices.Concat(without, inside))) {
		return inside
	}
	if b.from < 0 {
		return nil
	}
	d.entered[b.script] = true
	text := b.text
	tiers := d.loadedBy(b)
	// A script that finds its neighbours by its own path may not work as a copy.
	if b.text != text && d.sound(without) {
		b.text = text
		return nil
	}
	for _, files := range tiers {
		if len(files) > 0 && d.sound(slices.Concat(without, files)) {
			for _, file := range files {
				file.via = append(slices.Clip(b.via), fmt.Sprintf("%s:%d", b.real, b.from+1))
			}
			return files
		}
	}
	return nil
}

var (
	loads    = regexp.MustCompile(`(?im)(?:^|[\s;&|({])(?:source|\.|import-module|use|eval|iex|invoke-expression)\s|ZDOTDIR=`)
	absolute = regexp.MustCompile(`(?:^|[\s"'=])(/[^\s"'$;|&()]+)`)
)

// loadedBy lists the files that a block may load: those that it names, and then
// all. A path may be made in any way, so it is an experiment that decides.
func (d *doctor) loadedBy(b block) [2][]block {
	text := b.source()
	call := strings.FieldsFunc(text, isSeparator)
	// It may call a function that does the loading.
	calls := len(call) > 0 && loads.MatchString(b.text) &&
		regexp.MustCompile(`(?m)^\s*(?:function\s+`+regexp.QuoteMeta(call[0])+`\b|`+regexp.QuoteMeta(call[0])+`\s*\(\))`).MatchString(b.text)
	if !loads.MatchString(text) && !calls {
		return [2][]block{}
	}
	d.adoptFrom(b)
	var tiers [2][]block
	for _, real := range slices.Sorted(maps.Keys(d.home.scripts)) {
		if s := d.home.scripts[real]; !d.entered[s] && s.text != "" {
			if tiers[1] = append(tiers[1], whole(s)); slices.Contains(call, filepath.Base(real)) {
				tiers[0] = append(tiers[0], whole(s))
			}
		}
	}
	return tiers
}

// adoptFrom copies the files outside the home that a block, or the one that it is
// in, names by their full paths, and has it load the copies.
func (d *doctor) adoptFrom(b block) {
	top := d.inside(whole(b.script))
	if i := slices.IndexFunc(top, func(outer block) bool { return outer.from <= b.from && b.to <= outer.to }); i >= 0 {
		b = top[i]
	}
	lines := b.lines()
	for i := b.from; i < b.to; i++ {
		lines[i] = absolute.ReplaceAllStringFunc(lines[i], func(match string) string {
			at := strings.IndexByte(match, '/')
			paths, _ := filepath.Glob(match[at:])
			if within(match[at:], d.home.root) || len(paths) == 0 || slices.ContainsFunc(paths, func(path string) bool { return d.home.adopt(path) == nil }) {
				return match
			}
			return match[:at] + d.home.path(match[at:])
		})
	}
	b.text, d.changed[b.script] = strings.Join(lines, ""), true
}

// Cause is a place in the start-up files that brings a fault on.
type Cause struct {
	File string `json:"file"`
	// Line and EndLine count from 1.
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	Text    string `json:"text"`
	// Via lists the lines that load the file, from the first, each as FILE:LINE.
	Via []string `json:"via,omitempty"`
	// Mend is what to put in its place, where that was tried and held. If it is
	// empty, it is deleting the lines that was tried.
	Mend string `json:"mend,omitempty"`
}

// explain words the causes, with the least drastic mend that holds.
func (d *doctor) explain(found []block, sound bool) (causes []Cause) {
	original := func(text string) string { return strings.ReplaceAll(text, d.home.root, "") }
	guarded := slices.Clone(found)
	terminal := d.Cell.Integration.Env["TERM_PROGRAM"]
	for i, b := range found {
		causes = append(causes, Cause{File: b.real, Line: max(b.from, 0) + 1, EndLine: max(b.to, 1), Text: original(b.source()), Via: b.via})
		guarded[i].standIn = fmt.Sprintf(d.guard, terminal, b.source())
	}
	if sound && terminal != "" && d.guard != "" && d.sound(guarded) && !strings.Contains(d.last.startUp, "syntax error") {
		for i, b := range guarded {
			causes[i].Mend = original(b.standIn)
		}
	}
	return causes
}
