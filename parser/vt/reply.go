package vt

import (
	"bytes"
	"fmt"
)

func (t *Terminal) reply(format string, args ...any) {
	if t.Reply != nil {
		t.Reply(fmt.Appendf(nil, format, args...))
	}
}

// The size of a cell in pixels, for programs that ask.
const cellWidth, cellHeight = 8, 16

func (t *Terminal) answerCSI(c *command) {
	if t.Reply == nil {
		return
	}
	type query struct{ prefix, intermediate, final byte }
	n := c.params[0]
	row, col := t.Cursor()
	switch (query{c.prefix, c.intermediate, c.final}) {
	case query{0, 0, 'c'}:
		if n == 0 {
			t.reply("\x1b[?1;2c")
		}
	case query{'>', 0, 'c'}:
		if n == 0 {
			t.reply("\x1b[>0;276;0c")
		}
	case query{'>', 0, 'q'}:
		t.reply("\x1bP>|xterm.js(6.0.0)\x1b\\")
	case query{0, 0, 'n'}:
		switch n {
		case 5:
			t.reply("\x1b[0n")
		case 6:
			t.reply("\x1b[%d;%dR", row+1, col+1)
		}
	case query{'?', 0, 'n'}:
		if n == 6 {
			t.reply("\x1b[?%d;%dR", row+1, col+1)
		}
	case query{0, '$', 'p'}:
		flag := t.ansiMode(n)
		t.reply("\x1b[%d;%d$y", n, modeReport(flag != nil, flag != nil && *flag))
	case query{'?', '$', 'p'}:
		on, known := map[uint16]bool{
			6: t.origin, 7: !t.noWrap, 45: t.reverseWrap, 2004: t.paste,
			47: t.AltScreen(), 1047: t.AltScreen(), 1049: t.AltScreen(),
		}[n]
		t.reply("\x1b[?%d;%d$y", n, modeReport(known, on))
	case query{0, 0, 't'}:
		t.answerSize(n)
	}
}

// modeReport is DECRPM's value for a mode.
func modeReport(known, on bool) int {
	switch {
	case !known:
		return 0
	case on:
		return 1
	}
	return 2
}

func (t *Terminal) answerSize(n uint16) {
	cols, rows := t.Size()
	switch n {
	case 14:
		t.reply("\x1b[4;%d;%dt", rows*cellHeight, cols*cellWidth)
	case 16:
		t.reply("\x1b[6;%d;%dt", cellHeight, cellWidth)
	case 18:
		t.reply("\x1b[8;%d;%dt", rows, cols)
	}
}

// answerOSC reports white text and cursor on black.
func (t *Terminal) answerOSC(payload []byte) {
	switch string(payload) {
	case "10;?", "12;?":
		t.reply("\x1b]%s;rgb:ffff/ffff/ffff\x1b\\", payload[:2])
	case "11;?":
		t.reply("\x1b]11;rgb:0000/0000/0000\x1b\\")
	}
}

// answerDCS declines XTGETTCAP and DECRQSS, so that nobody waits for them.
func (t *Terminal) answerDCS(payload []byte) {
	if bytes.HasPrefix(payload, []byte("+q")) || bytes.HasPrefix(payload, []byte("$q")) {
		t.reply("\x1bP0%cr\x1b\\", payload[0])
	}
}
