package vt

import "unicode/utf8"

// This file and paint.go are the fast path. It handles what is common and lies
// whole inside the window, and leaves everything else to the tokenizer. Bytes
// written one at a time never take it, which is how tests hold the two paths to
// one result.

// Some sequences, or their first two bytes, as they are in a word.
const (
	startCSI    = esc | '['<<8
	startOSC    = esc | ']'<<8
	endOSC      = esc | '\\'<<8
	resetColour = startCSI | '0'<<16 | 'm'<<24
)

// run interprets a window, and returns the index of the first byte that it leaves.
func (t *Terminal) run(w *window) (i uint) {
	_ = w[0] // one check for nil
	for i < windowSize {
		v := w.word(i)
		switch b := byte(v); {
		case uint32(v) == resetColour:
			i += 4
		case uint16(v) == startCSI:
			end, final := w.skipParams(i + 2)
			if final == 'm' { // Colours are not kept.
				i = end + 1
				continue
			}
			c, key := &t.command, uint64(0)
			if size := end - i - 1; size <= word {
				key = w.word(i+2) | ^firstBytes[size]
				c = t.recent.slot(key)
			}
			if key == 0 || c.key != key {
				if !c.parse(w[i+2 : end+1]) {
					return i
				}
				c.key = key
			}
			if c.do != nil {
				t.z.start, t.z.offset = t.base+int64(i), t.base+int64(end+1)
				c.do(t, c)
			}
			i = end + 1
		case b >= ' ':
			if !t.altered {
				next := i
				if b == '%' || b == '#' {
					next = t.skipMark(w, i)
				}
				if next == i {
					next = t.paint(w, i)
				}
				if next != i {
					i = next
					continue
				}
			}
			ch, n := utf8.DecodeRune(w[i:])
			if n == 1 && b >= del {
				return i
			}
			t.put(ch)
			i += uint(n)
			t.textEnd = t.base + int64(i)
		case uint16(v) == startOSC:
			end, ending := w.skipString(i + 2)
			next := end + 1
			if byte(ending) != bel {
				if next++; ending != endOSC {
					return i
				}
			}
			payload := w[i+2 : end : end]
			if t.z.offset = t.base + int64(next); t.Reply == nil && t.OnOSC != nil {
				t.OnOSC(payload, t.base+int64(i), t.z.offset)
			} else {
				t.osc(payload, t.base+int64(i))
			}
			i = next
		case b == '\r':
			// Only a return after a space can be the first of an end-of-line mark.
			if t.padding.end == 0 && i > 0 && w[i-1]-'!' < del-'!' {
				t.s.x = 0
			} else {
				t.z.offset = t.base + int64(i) + 1
				t.carriageReturn()
			}
			if i++; byte(v>>8) == '\n' {
				i++
				t.z.offset = t.base + int64(i)
				t.lineFeed()
			}
		case b == esc:
			switch b = byte(v >> 8); {
			case b == '=', b == '>':
				i += 2
			case b == '7', b == '8':
				t.escape(w[i+1 : i+2])
				i += 2
			case b == '(' && byte(v>>16) == 'B' && !t.graphics[0]:
				i += 3
			default:
				return i
			}
		case b == '\b':
			t.backspace()
			i++
		case b == 0:
			return i
		default:
			i++
			t.z.offset = t.base + int64(i)
			t.control(b)
		}
	}
	return i
}

// recent remembers short CSI sequences, of which programs use a few over and over.
type recent [64]command

func (r *recent) slot(key uint64) *command { return &r[key*0x9e3779b97f4a7c15>>58] }
