package vt

const (
	maxParams = 16
	maxParam  = 1<<16 - 1
	maxCSI    = 256 // a longer sequence means nothing to the screen
)

// A command is a parsed CSI sequence.
type command struct {
	prefix, intermediate, final byte

	n      int
	params [maxParams]uint16
}

// parse reads a CSI token, and reports whether it is well formed.
func (c *command) parse(data []byte) bool {
	if len(data) > maxCSI {
		return false
	}
	c.final, data = data[len(data)-1], data[:len(data)-1]
	if len(data) > 0 && data[0] >= '<' {
		c.prefix, data = data[0], data[1:]
	}
	if n := len(data); n > 0 && data[n-1] < '0' {
		c.intermediate, data = data[n-1], data[:n-1]
	}
	n, value := 0, 0
	skip := false // inside sub-parameters, or past the last parameter kept
	for _, b := range data {
		switch {
		case b >= '0' && b <= '9':
			if !skip {
				value = min(value*10+int(b-'0'), maxParam)
			}
		case b == ';' && n+1 < maxParams:
			c.params[n], n, value, skip = uint16(value), n+1, 0, false
		case b == ';' || b == ':':
			skip = true
		default:
			return false
		}
	}
	c.params[n], c.n = uint16(value), n+1
	return true
}

// count returns parameter i, where none or 0 means 1.
func (c *command) count(i int) int { return max(int(c.params[i]), 1) }

// csi carries out a CSI token that began at offset start.
func (t *Terminal) csi(data []byte, start int64) {
	var c command
	switch {
	case !c.parse(data):
	case c.prefix == 0 && c.intermediate == 0:
		if c.final == 'b' && start == t.textEnd {
			t.repeat(c.count(0))
		} else if !t.move(&c) && !t.edit(&c) {
			t.configure(&c)
		}
	case c.prefix == '?' && c.intermediate == 0 && (c.final == 'h' || c.final == 'l'):
		for _, mode := range c.params[:c.n] {
			t.setPrivateMode(mode, c.final == 'h')
		}
	case c.prefix == '?' && c.intermediate == 0 && (c.final == 'J' || c.final == 'K'):
		t.edit(&c)
	case c.prefix == 0 && c.intermediate == '!' && c.final == 'p':
		t.softReset()
	default:
		t.answerCSI(&c)
	}
}

// move carries out c if it moves the cursor.
func (t *Terminal) move(c *command) bool {
	s, n := t.s, c.count(0)
	x, y := min(s.x, s.cols-1), s.y
	switch c.final {
	case 'F':
		x = 0
		fallthrough
	case 'A':
		if y -= n; s.y >= s.top {
			y = max(y, s.top)
		}
	case 'E':
		x = 0
		fallthrough
	case 'B':
		if y += n; s.y <= s.bottom {
			y = min(y, s.bottom)
		}
	case 'e':
		y += n
	case 'C', 'a':
		x += n
	case 'D':
		x -= n
	case 'G', '`':
		x = n - 1
	case 'H', 'f':
		x = c.count(1) - 1
		fallthrough
	case 'd':
		if y = n - 1; t.origin {
			y += s.top
		}
	case 'I', 'Z':
		if s.x == s.cols {
			return true
		}
		dir := 1
		if c.final == 'Z' {
			dir = -1
		}
		for range min(n, s.cols) {
			x = t.nextStop(x, dir)
		}
	default:
		return false
	}
	t.moveTo(x, y)
	return true
}

// edit carries out c if it erases, inserts, deletes or scrolls.
func (t *Terminal) edit(c *command) bool {
	s, n := t.s, c.count(0)
	x := min(s.x, s.cols-1)
	switch c.final {
	case 'K':
		s.eraseInRow(int(c.params[0]))
	case 'J':
		s.eraseInDisplay(int(c.params[0]))
	case 'X':
		s.x = x
		s.rows[s.y].erase(x, x+n)
	case '@':
		s.x = x
		s.rows[s.y].move(x, x+n, s.cols)
	case 'P':
		s.x = x
		s.rows[s.y].move(x+n, x, s.cols)
	case 'L', 'M':
		if s.x = x; s.y < s.top || s.y > s.bottom {
			break
		}
		if s.x = 0; c.final == 'L' {
			s.insertRows(s.y, n)
		} else {
			s.deleteRows(s.y, n)
		}
	case 'S':
		s.scrollUp(n)
	case 'T':
		s.insertRows(s.top, n)
	default:
		return false
	}
	return true
}

func (t *Terminal) configure(c *command) {
	s := t.s
	switch c.final {
	case 'h', 'l':
		for _, mode := range c.params[:c.n] {
			if flag := t.ansiMode(mode); flag != nil {
				*flag = c.final == 'h'
			}
		}
	case 'r':
		bottom := int(c.params[1])
		if bottom == 0 || bottom > len(s.rows) {
			bottom = len(s.rows)
		}
		if bottom > c.count(0) {
			s.top, s.bottom = c.count(0)-1, bottom-1
			t.moveTo(0, 0)
		}
	case 's':
		t.saveCursor()
	case 'u':
		t.restoreCursor()
	case 'g':
		if c.params[0] == 3 {
			clear(t.tabStops)
		} else if c.params[0] == 0 && s.x < s.cols {
			t.tabStops[s.x] = false
		}
	default:
		t.answerCSI(c)
	}
}

func (t *Terminal) ansiMode(mode uint16) *bool {
	switch mode {
	case 4:
		return &t.insert
	case 20:
		return &t.newline
	}
	return nil
}

func (t *Terminal) setPrivateMode(mode uint16, on bool) {
	switch mode {
	case 6:
		t.origin = on
		t.moveTo(0, 0)
	case 7:
		t.noWrap = !on
	case 45:
		t.reverseWrap = on
	case 47, 1047, 1048, 1049:
		saves := mode >= 1048
		if on && saves {
			t.saveCursor()
		}
		if mode != 1048 {
			t.useAltScreen(on)
		}
		if !on && saves {
			t.restoreCursor()
		}
		t.bringCapturesHome()
	case 2004:
		t.paste = on
		if t.OnPaste != nil {
			t.OnPaste(on)
		}
	}
}
