package vt

// modes are the settings that a reset clears.
type modes struct {
	noWrap, insert, origin, newline, reverseWrap, paste bool

	graphics [2]bool // whether G0 and G1 are DEC's line-drawing set
	shift    int     // which of them is in use

	altered bool // one of these changes how text is drawn
}

// noteModes follows each change to a mode that alters how text is drawn.
func (m *modes) noteModes() { m.altered = m.insert || m.noWrap || m.graphics[m.shift] }

// sets tells a sequence that sets modes from one that resets them.
func (c *command) sets() bool { return c.final == 'h' }

func (t *Terminal) setModes(c *command) {
	for _, mode := range c.params[:c.n] {
		if flag := t.ansiMode(mode); flag != nil {
			*flag = c.sets()
		}
	}
	t.noteModes()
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

// setPrivateModes takes several modes as a sequence for each.
func (t *Terminal) setPrivateModes(c *command) {
	modes := c.params
	for _, mode := range modes[:c.n] {
		if do := privateMode(mode); do != nil {
			c.params[0] = mode
			do(t, c)
		}
	}
	c.params = modes
}

// privateMode returns what sets or resets a mode, or nil if the screen has no use for it.
func privateMode(mode uint16) func(*Terminal, *command) {
	switch mode {
	case 6:
		return func(t *Terminal, c *command) { t.origin = c.sets(); t.moveTo(0, 0) }
	case 7:
		return func(t *Terminal, c *command) { t.noWrap = !c.sets(); t.noteModes() }
	case 45:
		return func(t *Terminal, c *command) { t.reverseWrap = c.sets() }
	case 47, 1047, 1048, 1049:
		return (*Terminal).switchScreen
	case 2004:
		return func(t *Terminal, c *command) {
			if t.paste = c.sets(); t.OnPaste != nil {
				t.OnPaste(t.paste)
			}
		}
	}
	return nil
}

func (t *Terminal) switchScreen(c *command) {
	mode, on := c.params[0], c.sets()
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
}
