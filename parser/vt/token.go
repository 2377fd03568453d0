package vt

// Kind says what a [Token] is.
type Kind uint8

// The kinds of token.
const (
	Text    Kind = iota + 1 // printable text
	Control                 // one C0 control byte, or DEL
	CSI                     // ESC [ …
	OSC                     // ESC ] …
	Escape                  // ESC, intermediate bytes and a final byte
	DCS                     // ESC P …
	Other                   // APC, PM, SOS, screen's ESC k title, or a sequence that was cut short
)

// MaxPayload is how many bytes of one sequence are kept. The rest is read and
// dropped, so that an endless sequence costs no memory.
const MaxPayload = 1 << 20

// A Token is one piece of a stream.
type Token struct {
	Kind Kind

	// Data is valid only until the callback returns. For Text it is valid
	// UTF-8, with U+FFFD for what was not. For Control it is the byte. For CSI
	// and Escape it is what follows the introducer, final byte included; for
	// the others, what lies between the introducer and the terminator.
	Data []byte

	// Start and End are the stream offsets of the token's bytes. Tokens tile
	// the stream, except that a control inside a CSI or Escape takes effect at
	// once, and so comes ahead of the token that spans it.
	Start, End int64

	// Cut reports that Data stops at [MaxPayload].
	Cut bool
}

const (
	bel = 0x07
	can = 0x18
	sub = 0x1a
	esc = 0x1b
	del = 0x7f
)
