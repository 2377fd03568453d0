package fuzz

import (
	"fmt"
	"strings"

	"github.com/shellac-harness/shellac/cast"
)

// A drawing is what a program writes from the start of a row, and what is then
// shown. It fits in the smallest terminal, and ends on its last row.
type drawing struct{ written, shown string }

func (s *stream) draw(d drawing) {
	s.freshLine()
	s.say(d.written + "\n")
	s.shown = append(append(s.shown, d.shown...), '\n')
}

// drawingTraits are those whose output depends on where the cursor is.
func drawingTraits() []*trait {
	drawn := func(name string, variants ...drawing) *trait {
		return oneOf(name, (*stream).draw, variants...).kindOf("output")
	}
	return at(printing,
		drawn("output-tab", drawing{"o\tp", "o\tp"}, drawing{"\to", "\to"}, drawing{"o\t\tp", "o\t\tp"}, drawing{"o\t", "o\t"}),
		drawn("output-carriage-return", drawing{"o\rp", "p"}, drawing{"1%\r50%\r100%", "100%"}, drawing{"abc\rx", "xbc"}, drawing{"o\r", "o"}, drawing{"\ro", "o"},
			drawing{"abc\r   \rx", "x  "}).often(),
		drawn("output-backspace", drawing{"o\bp", "p"}, drawing{"abc\b\bx", "axc"}, drawing{"|\b/\b-\bok", "ok"}, drawing{"\bo", "o"}, drawing{"o\b", "o"}),
		drawn("output-erase-line", drawing{"abc\r\x1b[Kx", "x"}, drawing{"abc\x1b[2K\rx", "x"}, drawing{"abc\b\b\x1b[0K", "a"}, drawing{"o\x1b[Kp", "op"},
			drawing{"abc\b\b\x1b[1K", "  c"}).kindOf("output-carriage-return", "output-backspace"),
		drawn("output-cursor-sideways", drawing{"abc\x1b[2Dx", "axc"}, drawing{"o\x1b[3Cp", "o   p"}, drawing{"abc\x1b[Gx", "xbc"}, drawing{"o\x1b[5Gp", "o   p"}, drawing{"o\x1b[9Dp", "p"}),
		drawn("output-cursor-up", drawing{"o\n\x1b[Ap", "p"}, drawing{"a 1\nb 1\n\x1b[2Aa 2\nb 2", "a 2\nb 2"}, drawing{"abc\n\x1b[F\x1b[2Kx", "x"},
			drawing{"o\np\n\x1b[2A\x1b[Jx", "x"}, drawing{"o\n\x1bMp", "p"}, drawing{"o\np\x1b[A\rx\x1b[B", "x\np"}),
		drawn("output-edit-row", drawing{"abc\x1b[2D\x1b[P", "ac"}, drawing{"ac\x1b[D\x1b[@b", "abc"}, drawing{"abc\x1b[3D\x1b[2X", "  c"}, drawing{"o\x1b[3b", "oooo"},
			drawing{"o\np\n\x1b[2A\x1b[M", "p"}).kindOf("output-cursor-sideways", "output-cursor-up"),
		drawn("output-saved-cursor", drawing{"\x1b7o\x1b8p", "p"}, drawing{"a\x1b[sbc\x1b[ux", "axc"}),
		drawn("output-line-drawing", drawing{"\x1b(0q\x1b(Bq", "─q"}),
		drawn("output-wide-overwritten", drawing{"日本\rab", "ab本"}, drawing{"日o\x1b[3Gp", "日p"}, drawing{"e\u0301o\x1b[2Gp", "e\u0301p"}).
			kindOf("output-wide", "output-carriage-return", "output-cursor-sideways"),
		drawn("output-alternate-screen", drawing{"\x1b[?1049hx\x1b[?1049lo", "o"}, drawing{"o\n\x1b[?1049h\x1b[H\x1b[2Jx\n~\n~\x1b[?1049lp", "o\np"}),
		sized("output-progress", 20_000, func(s *stream, n int) {
			var frames strings.Builder
			for i := range n {
				fmt.Fprintf(&frames, "%d%%\r", i*100/n)
			}
			s.draw(drawing{frames.String() + "done", "done"})
		}).kindOf("output-carriage-return"),
		numbered("output-redraws-wrapped-row", 2, func(s *stream, n int) {
			row := filler(s.size.Cols)
			s.draw([]drawing{{row + "op\rx", row + "xp"}, {row + "o\n\x1b[2Ax\x1b[B", "x" + row[1:] + "o"}}[n])
		}).kindOf("output-long-line", "output-carriage-return", "output-cursor-up"),
		numbered("output-redraws-screen", 2, func(s *stream, n int) {
			// With the cursor on the last row, the first line is on the first.
			rest := strings.Repeat("\no", s.size.Rows-1)
			top := []string{fmt.Sprintf("\r\x1b[%dA", s.size.Rows-1), "\x1b[H"}[n]
			s.draw(drawing{fmt.Sprintf("o%s%sx\x1b[%dB", rest, top, s.size.Rows-1), "x" + rest})
		}).kindOf("output-cursor-up", "output-repeated-lines"),
		oneOf("output-clears-screen", func(s *stream, sequence string) {
			if len(s.shown) == 0 { // Whether erased output was seen is a matter of timing.
				s.draw(drawing{sequence + "o", "o"})
			}
		}, "\x1b[H\x1b[2J", "\x1b[H\x1b[2J\x1b[3J", "\x1b[H\x1b[J").kindOf("output"),
		oneOf("output-resized", func(s *stream, size cast.Size) {
			s.print("o\n")
			s.resize(size)
			s.print("p")
		}, sizes()...).kindOf("output-lines"),
	)
}
