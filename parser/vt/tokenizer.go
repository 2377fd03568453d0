package vt

import "unicode/utf8"

type state uint8

const (
	ground      state = iota
	inRune            // part of a UTF-8 character has come
	inEscape          // after ESC
	inCSI             // after ESC [
	inString          // inside an OSC, DCS or other string
	inStringEnd       // after an ESC inside a string
)

// A Tokenizer splits a stream into tokens. Its zero value is ready to use.
//
// Only the division of text into Text tokens depends on how the stream is
// split. The stream is taken as UTF-8, so bytes 0x80 to 0x9f never start or
// end a sequence.
type Tokenizer struct {
	state  state
	kind   Kind // of the string being read
	intro  byte // the byte after that string's ESC
	cut    bool
	offset int64
	start  int64
	data   []byte
	one    [1]byte
}

// Offset returns the number of bytes read so far.
func (z *Tokenizer) Offset() int64 { return z.offset }

// Feed reads the next bytes of the stream and calls emit for each token that
// they complete.
func (z *Tokenizer) Feed(p []byte, emit func(Token)) {
	for len(p) > 0 {
		p = p[z.step(p, emit):]
	}
}

// Flush ends the stream: it emits what is left of an incomplete token.
func (z *Tokenizer) Flush(emit func(Token)) {
	switch z.state {
	case ground:
	case inRune:
		z.invalid(emit)
	default:
		z.finish(Other, emit)
	}
}

// Tokens calls emit for each token of a whole stream.
func Tokens(stream []byte, emit func(Token)) {
	var z Tokenizer
	z.Feed(stream, emit)
	z.Flush(emit)
}

// step reads some of p, and returns how much. It returns 0 only after a change
// of state.
func (z *Tokenizer) step(p []byte, emit func(Token)) int {
	switch z.state {
	case ground:
		return z.stepGround(p, emit)
	case inRune:
		return z.stepRune(p[0], emit)
	case inString:
		return z.stepString(p, emit)
	case inStringEnd:
		return z.stepStringEnd(p[0], emit)
	case inCSI:
		return z.stepCSI(p, emit)
	default:
		return z.stepSequence(p[0], emit)
	}
}

func (z *Tokenizer) stepGround(p []byte, emit func(Token)) int {
	if n := textLen(p); n > 0 {
		z.offset += int64(n)
		emit(Token{Kind: Text, Data: p[:n], Start: z.offset - int64(n), End: z.offset})
		return n
	}
	switch b := p[0]; {
	case b == esc:
		z.begin(inEscape)
		z.offset++
	case b < utf8.RuneSelf:
		z.control(b, emit)
	default:
		z.begin(inRune)
		return z.stepRune(b, emit)
	}
	return 1
}

// textLen returns the length of the whole, printable characters that p starts with.
func textLen(p []byte) int {
	n := 0
	for n < len(p) && p[n] >= ' ' && p[n] != del {
		if p[n] < utf8.RuneSelf {
			n++
			continue
		}
		_, size := utf8.DecodeRune(p[n:])
		if size == 1 {
			break
		}
		n += size
	}
	return n
}

// stepRune gives one U+FFFD for each maximal invalid part, as browsers do, and
// reads the byte that broke a character afresh: it may be the ESC of a mark.
func (z *Tokenizer) stepRune(b byte, emit func(Token)) int {
	z.data = append(z.data, b)
	switch {
	case !utf8.FullRune(z.data):
		z.offset++
	case utf8.Valid(z.data):
		z.offset++
		z.finish(Text, emit)
	case len(z.data) == 1:
		z.offset++
		z.invalid(emit)
	default:
		z.invalid(emit)
		return 0
	}
	return 1
}

// stepCSI takes the parameters at once, and then one more byte.
func (z *Tokenizer) stepCSI(p []byte, emit func(Token)) int {
	n := 0
	for n < len(p)-1 && p[n]&0xf0 == '0' {
		n++
	}
	z.keep(p[:n])
	z.offset += int64(n)
	return n + z.stepSequence(p[n], emit)
}

func (z *Tokenizer) stepSequence(b byte, emit func(Token)) int {
	switch {
	case b == esc || b == can || b == sub || b >= utf8.RuneSelf:
		z.finish(Other, emit)
		return 0
	case b < ' ' || b == del:
		z.control(b, emit)
		return 1
	}
	z.offset++
	if z.state == inEscape && len(z.data) == 0 && z.introduce(b) {
		return 1
	}
	z.one[0] = b
	z.keep(z.one[:])
	if z.state == inEscape && b >= '0' {
		z.finish(Escape, emit)
	} else if b >= '@' {
		z.finish(CSI, emit)
	}
	return 1
}

// introduce starts the longer sequence that ESC b opens, if there is one.
func (z *Tokenizer) introduce(b byte) bool {
	switch b {
	case '[':
		z.state = inCSI
		return true
	case ']':
		z.kind = OSC
	case 'P':
		z.kind = DCS
	case 'X', '^', '_', 'k':
		z.kind = Other
	default:
		return false
	}
	z.state, z.intro = inString, b
	return true
}

func (z *Tokenizer) stepString(p []byte, emit func(Token)) int {
	n := 0
	for n < len(p) && (p[n] >= ' ' || !z.endsString(p[n])) {
		n++
	}
	z.keep(p[:n])
	z.offset += int64(n)
	if n == len(p) {
		return n
	}
	switch p[n] {
	case esc:
		z.offset++
		z.state = inStringEnd
	case bel:
		z.offset++
		z.finish(z.kind, emit)
	default:
		z.finish(Other, emit)
		return n
	}
	return n + 1
}

func (z *Tokenizer) endsString(b byte) bool {
	switch b {
	case esc, can, sub:
		return true
	case bel:
		return z.intro == ']' || z.intro == 'k'
	case '\n':
		// A title is one line; a stray ESC k must not swallow a command's output.
		return z.intro == 'k'
	}
	return false
}

// stepStringEnd ends a string at any ESC, as xterm.js does, so that a string
// left open cannot hide the next mark.
func (z *Tokenizer) stepStringEnd(b byte, emit func(Token)) int {
	if b == '\\' {
		z.offset++
		z.finish(z.kind, emit)
		return 1
	}
	z.offset--
	z.finish(z.kind, emit)
	z.begin(inEscape)
	z.offset++
	return 0
}

func (z *Tokenizer) begin(s state) {
	z.state, z.start, z.data, z.cut = s, z.offset, z.data[:0], false
}

func (z *Tokenizer) keep(p []byte) {
	if room := MaxPayload - len(z.data); len(p) > room {
		p, z.cut = p[:room], true
	}
	z.data = append(z.data, p...)
}

func (z *Tokenizer) finish(k Kind, emit func(Token)) {
	z.state = ground
	emit(Token{Kind: k, Data: z.data, Start: z.start, End: z.offset, Cut: z.cut})
}

func (z *Tokenizer) invalid(emit func(Token)) {
	z.data = utf8.AppendRune(z.data[:0], utf8.RuneError)
	z.finish(Text, emit)
}

func (z *Tokenizer) control(b byte, emit func(Token)) {
	z.one[0] = b
	z.offset++
	emit(Token{Kind: Control, Data: z.one[:], Start: z.offset - 1, End: z.offset})
}
