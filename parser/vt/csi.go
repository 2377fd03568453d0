package vt

const (
	maxParams = 16
	maxParam  = 1<<16 - 1
	maxCSI    = 256 // a longer sequence means nothing to the screen
)

// A command is a parsed CSI sequence.
type command struct {
	prefix, intermediate, final byte

	n      uint8
	params [maxParams]uint16
	do     func(*Terminal, *command) // carries it out; nil if the screen has no use for it
	key    uint64                    // the bytes that it was parsed from, if the fast path remembers it
}

// parse reads a CSI token, and reports whether it is well formed.
func (c *command) parse(data []byte) bool {
	if *c = (command{}); len(data) > maxCSI {
		return false
	}
	final, data := data[len(data)-1], data[:len(data)-1]
	if final < '@' || final >= del {
		return false
	}
	if len(data) > 0 && data[0] >= '<' {
		c.prefix, data = data[0], data[1:]
	}
	if n := len(data); n > 0 && data[n-1] < '0' {
		c.intermediate, data = data[n-1], data[:n-1]
	}
	n, value := uint8(0), 0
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
	c.params[n], c.n, c.final = uint16(value), n+1, final
	c.do = c.action()
	return true
}

// count returns parameter i, where none or 0 means 1.
func (c *command) count(i int) int { return max(int(c.params[i]), 1) }

func (c *command) action() func(*Terminal, *command) {
	plain, private := c.prefix == 0 && c.intermediate == 0, c.prefix == '?' && c.intermediate == 0
	switch f := c.final; {
	case f == 'K' && (plain || private): // No cell is protected.
		return func(t *Terminal, c *command) { t.s.eraseInRow(int(c.params[0])) }
	case f == 'J' && (plain || private):
		return func(t *Terminal, c *command) { t.s.eraseInDisplay(int(c.params[0])) }
	case private && (f == 'h' || f == 'l'):
		if c.n == 1 {
			return privateMode(c.params[0])
		}
		return (*Terminal).setPrivateModes
	case f == 'm':
		return nil
	case c.prefix == 0 && c.intermediate == '!' && f == 'p':
		return func(t *Terminal, _ *command) { t.softReset() }
	case !plain:
		return (*Terminal).answerCSI
	}
	switch c.final {
	case 'C', 'a':
		return func(t *Terminal, c *command) { t.s.x = min(t.s.x+c.count(0), t.s.cols-1) }
	case 'D':
		return func(t *Terminal, c *command) { t.s.x = max(min(t.s.x, t.s.cols-1)-c.count(0), 0) }
	case 'G', '`':
		return func(t *Terminal, c *command) { t.s.x = min(c.count(0), t.s.cols) - 1 }
	case 'A', 'B', 'E', 'F', 'H', 'I', 'Z', 'd', 'e', 'f':
		return (*Terminal).move
	case 'X', '@', 'P', 'L', 'M', 'S', 'T':
		return (*Terminal).edit
	case 'b':
		return (*Terminal).repeat
	}
	return (*Terminal).configure
}

// move carries out the other sequences that move the cursor.
func (t *Terminal) move(c *command) {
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
	case 'H', 'f':
		x = c.count(1) - 1
		fallthrough
	case 'd':
		if y = n - 1; t.origin {
			y += s.top
		}
	case 'I', 'Z':
		if s.x == s.cols {
			return
		}
		dir := 1
		if c.final == 'Z' {
			dir = -1
		}
		for range min(n, s.cols) {
			x = t.nextStop(x, dir)
		}
	}
	t.moveTo(x, y)
}

// edit carries out a sequence that blanks, inserts or deletes cells or rows.
func (t *Terminal) edit(c *command) {
	s, n := t.s, c.count(0)
	x := min(s.x, s.cols-1)
	switch c.final {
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
	}
}

func (t *Terminal) configure(c *command) {
	s := t.s
	switch c.final {
	case 'h', 'l':
		t.setModes(c)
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
