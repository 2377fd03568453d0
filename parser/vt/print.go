package vt

import (
	"encoding/binary"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// widthCache holds, for each character met so far, one more than its width,
// and above that its length in bytes.
type widthCache [0x20000]byte

const ignored = 3 // the width of a character that leaves no trace

func (t *Terminal) width(r rune) int {
	if t.widths == nil {
		t.widths = new(widthCache)
	}
	if int(r) >= len(t.widths) {
		return runeWidth(r)
	}
	if t.widths[r] == 0 {
		t.widths[r] = byte(utf8.RuneLen(r)<<4 | (runeWidth(r) + 1))
	}
	return int(t.widths[r]&0xf - 1)
}

// runeWidth follows wcwidth, by which shells place the cursor.
func runeWidth(r rune) int {
	switch {
	case r >= 0x80 && r < 0xa0:
		return ignored
	case r < 0x300:
		return 1
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf), r >= 0x1160 && r <= 0x11ff: // Hangul vowels and finals
		return 0
	}
	if k := width.LookupRune(r).Kind(); k == width.EastAsianWide || k == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// lineDrawing is DEC's special graphics set, from '`' to '~'.
var lineDrawing = [...]rune{
	'◆', '▒', '␉', '␌', '␍', '␊', '°', '±', '␤', '␋', '┘', '┐', '┌', '└', '┼', '⎺',
	'⎻', '─', '⎼', '⎽', '├', '┤', '┴', '┬', '│', '≤', '≥', 'π', '≠', '£', '·',
}

// print draws valid UTF-8 at the cursor.
func (t *Terminal) print(text []byte) {
	for len(text) > 0 {
		r, n := utf8.DecodeRune(text)
		text = text[n:]
		t.put(r)
	}
}

func (t *Terminal) put(ch rune) {
	if ch >= '`' && ch <= '~' && t.graphics[t.shift] {
		ch = lineDrawing[ch-'`']
	}
	var buf [utf8.UTFMax]byte
	s, n, w := t.s, utf8.EncodeRune(buf[:], ch), 1
	if n > 1 {
		w = t.width(ch)
	}
	switch w {
	case ignored:
		return
	case 0:
		if x := s.rows[s.y].before(s.x); x >= 0 {
			s.rows[s.y].combine(x, buf[:n])
			return
		}
		w = 1
	}
	if s.x+w > s.cols {
		if !t.noWrap {
			s.wrap()
		} else if s.x = s.cols - 1; w == 2 {
			return
		} else if r := s.rows[s.y]; r.n == s.cols && r.span(s.x-1) == 2 {
			s.x++ // xterm.js keeps a wide character that ends the row.
			return
		}
	}
	r := s.rows[s.y]
	if t.insert {
		r.move(s.x, s.x+w, s.cols)
	}
	r.reach(s.x + w)
	if r.cells[s.x] = buf[0]; n > 1 {
		r.needRunes()
		r.cells[s.x], r.runes[s.x] = cellRune|byte(n), binary.LittleEndian.Uint32(buf[:])
	}
	if w == 2 {
		r.cells[s.x] |= cellWide
		r.cells[s.x+1] = cellTail
	}
	s.x += w
}

// maxRepeat bounds the bytes that one REP may print. Programs use it to fill a row.
const maxRepeat = 2 * MaxCols

// repeat prints the character left of the cursor again, if it came just before c.
func (t *Terminal) repeat(c *command) {
	r := t.s.rows[t.s.y]
	x := r.before(t.s.x)
	if x < 0 || t.z.start != t.textEnd {
		return
	}
	var buf [maxCluster + word]byte
	text := r.appendCell(buf[:0], x)
	n := min(c.count(0), maxRepeat/len(text))
	if len(text) > 1 || t.altered {
		for range n {
			t.print(text)
		}
		return
	}
	for s := t.s; n > 0; {
		if s.x == s.cols {
			s.wrap()
		}
		k := min(n, s.cols-s.x)
		s.rows[s.y].reach(s.x + k)
		fill(s.rows[s.y].cells[s.x:s.x+k], text[0])
		s.x, n = s.x+k, n-k
	}
}
