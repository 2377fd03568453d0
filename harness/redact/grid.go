package redact

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser/vt"
)

// A cell remembers which bytes of the tape drew it, even once it is erased.
type cell struct {
	at     int32
	n      int16 // 0 where nothing was drawn
	erased bool
	tail   bool // the second half of a wide character
}

func (c cell) shows() bool { return c.n > 0 && !c.erased }

type row struct {
	cells   []cell
	wrapped bool // text ran on from it into the next row
	changed bool // since it was last copied as a draft
}

// A grid is a screen that knows where each character came from, which
// [vt.Terminal] does not. A line editor echoes a secret a key at a time, amid
// colours and redraws, so that it is whole nowhere but on the screen. Finding
// it there, and going back to every byte that drew those cells, removes it all.
type grid struct {
	*finder
	tape *tape
	size cast.Size
	rows []row

	y, x           int
	savedY, savedX int
	// sweeping is set while text follows text, so that one draft serves for a
	// whole line that is being drawn over.
	sweeping bool
	// settled holds rows as they ended, and drafts rows as they stood before a change.
	settled, drafts sheet
	prompt          []byte // the text since an A mark, until its B; nil outside
	cut             bool   // the tape ends where the window does, not the recording
}

func newGrid(f *finder, t *tape, size cast.Size) *grid {
	return &grid{finder: f, tape: t, size: size, rows: make([]row, size.Rows)}
}

func (g *grid) token(t vt.Token) {
	switch t.Kind {
	case vt.Text:
		g.print(int(t.Start), int(t.End))
		if g.prompt != nil && len(g.prompt) < maxPrompt {
			g.prompt = append(g.prompt, t.Data...)
		}
		return
	case vt.Control:
		g.control(t.Data[0])
	case vt.CSI:
		if t.Data[len(t.Data)-1] == 'm' {
			return
		}
		g.csi(t.Data)
	case vt.Escape:
		g.escape(t.Data[0])
	default:
		g.sequence(t)
		return
	}
	g.sweeping = false
	if g.prompt != nil && len(g.prompt) < maxPrompt {
		g.prompt = append(g.prompt, ' ')
	}
}

func (g *grid) print(at, end int) {
	raw := g.tape.raw
	for at < end {
		n, w := 1, 1
		if raw[at] >= utf8.RuneSelf {
			var r rune
			r, n = utf8.DecodeRune(raw[at:end])
			w = width(r)
		}
		if w == 0 {
			g.combine(at, n)
			at += n
			continue
		}
		if g.x+w > g.size.Cols {
			g.rows[g.y].wrapped, g.x = true, 0
			g.lineFeed()
		}
		g.draw(cell{at: int32(at), n: int16(n)})
		if w == 2 {
			g.draw(cell{tail: true})
		}
		at += n
	}
}

func (g *grid) combine(at, n int) {
	const maxCluster = 64
	if cells := g.rows[g.y].cells; g.x > 0 && g.x <= len(cells) {
		if c := &cells[g.x-1]; int(c.at)+int(c.n) == at && c.n > 0 && c.n < maxCluster {
			c.n += int16(n)
		}
	}
}

func (g *grid) draw(c cell) {
	r := &g.rows[g.y]
	for len(r.cells) < g.x {
		r.cells = append(r.cells, cell{})
	}
	if g.x == len(r.cells) {
		r.cells = append(r.cells, c)
	} else {
		old, raw := r.cells[g.x], g.tape.raw
		if old.n > 0 && c.n > 0 && bytes.HasPrefix(raw[old.at:], raw[c.at:c.at+int32(c.n)]) {
			for i := range int32(c.n) {
				g.tape.earlier[c.at+i] = old.at + i + 1
			}
		} else if old.shows() && !g.sweeping {
			g.copyDraft(g.y)
			g.sweeping = true
		}
		g.lose(old)
		r.cells[g.x] = c
	}
	r.changed = true
	g.x++
}

func (g *grid) lose(c cell) {
	for i := range int32(c.n) {
		g.tape.lost[c.at+i] = true
	}
}

func (g *grid) control(b byte) {
	switch b {
	case '\r':
		g.x = 0
	case '\n', '\v', '\f':
		g.lineFeed()
	case '\b':
		g.move(g.y, min(g.x, g.size.Cols-1)-1)
	case '\t':
		g.move(g.y, g.x+8-g.x%8)
	}
}

func (g *grid) escape(b byte) {
	switch b {
	case '7':
		g.savedY, g.savedX = g.y, g.x
	case '8':
		g.move(g.savedY, g.savedX)
	case 'M':
		g.move(g.y-1, g.x)
	case 'D':
		g.lineFeed()
	case 'E':
		g.x = 0
		g.lineFeed()
	}
}

func (g *grid) csi(data []byte) {
	first, second, _ := bytes.Cut(data[:len(data)-1], []byte(";"))
	if len(first) > 0 && first[0] > '9' { // a private sequence
		return
	}
	mode := number(first)
	n, x := max(mode, 1), min(g.x, g.size.Cols-1)
	switch data[len(data)-1] {
	case 'A':
		g.move(g.y-n, x)
	case 'B':
		g.move(g.y+n, x)
	case 'C':
		g.move(g.y, x+n)
	case 'D':
		g.move(g.y, x-n)
	case 'E':
		g.move(g.y+n, 0)
	case 'F':
		g.move(g.y-n, 0)
	case 'G':
		g.move(g.y, n-1)
	case 'd':
		g.move(n-1, x)
	case 'H', 'f':
		g.move(n-1, number(second)-1)
	case 's':
		g.escape('7')
	case 'u':
		g.escape('8')
	case 'X':
		g.erase(g.y, x, x+n)
	case 'K', 'J':
		g.eraseAround(data[len(data)-1] == 'J', mode)
	case 'P':
		if r := &g.rows[g.y]; x < len(r.cells) {
			g.erase(g.y, x, x+n)
			r.cells = slices.Delete(r.cells, x, min(x+n, len(r.cells)))
		}
	case '@':
		if r := &g.rows[g.y]; x < len(r.cells) {
			g.erase(g.y, max(x, g.size.Cols-n), g.size.Cols)
			r.cells = slices.Insert(r.cells, x, make([]cell, min(n, g.size.Cols))...)
			r.cells = r.cells[:min(len(r.cells), g.size.Cols)]
		}
	}
}

func number(digits []byte) int {
	if len(digits) == 0 {
		return 0
	}
	n, _ := strconv.Atoi(string(digits))
	return min(n, cast.MaxCols)
}

func (g *grid) move(y, x int) {
	g.y, g.x = max(0, min(y, g.size.Rows-1)), max(0, min(x, g.size.Cols-1))
}

func (g *grid) eraseAround(screen bool, mode int) {
	switch {
	case screen && mode != 0:
		g.settle()
	case mode == 0:
		g.erase(g.y, g.x, g.size.Cols)
		for y := g.y + 1; screen && y < len(g.rows); y++ {
			g.erase(y, 0, g.size.Cols)
		}
	case mode == 1:
		g.erase(g.y, 0, g.x+1)
	default:
		g.erase(g.y, 0, g.size.Cols)
	}
}

func (g *grid) erase(y, from, to int) {
	cells := g.rows[y].cells
	for x := from; x < min(to, len(cells)); x++ {
		if cells[x].shows() {
			g.copyDraft(y)
			g.lose(cells[x])
			cells[x].erased = true
		}
	}
}

func (g *grid) lineFeed() {
	if g.y < len(g.rows)-1 {
		g.y++
		return
	}
	top := g.rows[0]
	g.copyRow(&g.settled, &top)
	copy(g.rows, g.rows[1:])
	g.rows[g.y] = row{cells: top.cells[:0]}
}

// full reports whether a row may go on in the next. Line editors and ConPTY
// break long lines themselves, so a wrap cannot always be seen.
func (g *grid) full(r *row) bool {
	n := len(r.cells)
	return n >= g.size.Cols && (r.cells[n-1].shows() || r.cells[n-1].tail) || r.wrapped && n == g.size.Cols-1
}

func (g *grid) copyRow(s *sheet, r *row) {
	end := len(r.cells)
	for end > 0 && !r.cells[end-1].shows() {
		end--
	}
	for _, c := range r.cells[:end] {
		if c.shows() {
			for at := c.at; at < c.at+int32(c.n); at++ {
				s.add(g.tape.raw[at], at)
			}
		} else if !c.tail {
			s.add(' ', -1)
		}
	}
	switch {
	case !g.full(r):
		s.add('\n', -1)
	case !r.wrapped && s.seams == nil:
		s.seams = map[int]bool{len(s.text): true}
	case !r.wrapped:
		s.seams[len(s.text)] = true
	}
}

// copyDraft keeps the line around row y, which is about to lose some text.
func (g *grid) copyDraft(y int) {
	const reach = 4 // rows on each side
	if !g.rows[y].changed {
		return
	}
	if len(g.drafts.text) > stride {
		g.drafts.scan(g.finder, g.tape, true)
	}
	from, to := y, y
	for from > max(0, y-reach) && g.full(&g.rows[from-1]) {
		from--
	}
	for to < min(len(g.rows)-1, y+reach) && g.full(&g.rows[to]) {
		to++
	}
	for i := from; i <= to; i++ {
		g.copyRow(&g.drafts, &g.rows[i])
	}
	g.drafts.add('\n', -1)
	g.rows[y].changed = false
}

// settle takes every row as final, and forgets it: what is drawn next is no redraw.
func (g *grid) settle() {
	for y := range g.rows {
		if r := &g.rows[y]; len(r.cells) > 0 {
			g.copyRow(&g.settled, r)
			*r = row{cells: r.cells[:0]}
		}
	}
	g.settled.add('\n', -1)
}

func (g *grid) resize(size cast.Size) {
	g.settle()
	g.size, g.rows = size, make([]row, size.Rows)
	g.move(g.y, g.x)
}

func (g *grid) finish() {
	if g.cut { // the cursor's row may end in half a name, and the next scan sees it whole
		g.rows[g.y] = row{}
	}
	g.settle()
	g.settled.scan(g.finder, g.tape, false)
	g.drafts.scan(g.finder, g.tape, true)
}
