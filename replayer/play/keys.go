package play

import (
	"bytes"
	"io"
	"strings"

	"github.com/shellac-harness/shellac/parser/vt"
)

// keyboard holds the live input against the recorded.
type keyboard struct {
	in             io.Reader
	live, recorded sieve
	// ahead has come, and has not been asked for. line is the end of what has matched.
	ahead, line []byte
}

// next returns the keys that have come, once there are any. It returns none at the end of the input.
func (k *keyboard) next() []byte {
	for buffer := make([]byte, 4096); len(k.ahead) == 0; {
		n, err := k.in.Read(buffer)
		if k.ahead = k.live.keys(buffer[:n]); err != nil {
			break
		}
	}
	return k.ahead
}

func (k *keyboard) expect(want []byte) *Departure {
	for i, key := range want {
		if got := k.next(); len(got) == 0 || got[0] != key {
			return &Departure{Matched: string(k.line[max(len(k.line)-40, 0):]), Got: string(got), Want: string(want[i:])}
		}
		if k.ahead, k.line = k.ahead[1:], append(k.line, key); key == '\r' {
			k.line = k.line[:0]
		}
	}
	return nil
}

// A sieve keeps what was typed, and drops what differs from one terminal to the
// next: replies to queries, the brackets of a paste, and how Enter is spelt.
type sieve struct {
	tokens  vt.Tokenizer
	afterCR bool
}

func (s *sieve) keys(input []byte) (keys []byte) {
	s.tokens.Feed(input, func(t vt.Token) {
		afterCR := s.afterCR
		s.afterCR = t.Kind == vt.Control && t.Data[0] == '\r'
		switch {
		case t.Kind == vt.Control && t.Data[0] == '\n':
			if !afterCR {
				keys = append(keys, '\r')
			}
		case t.Kind == vt.Text || t.Kind == vt.Control:
			keys = append(keys, t.Data...)
		case t.Kind == vt.Escape && string(t.Data) == "O": // an arrow, in application mode
			keys = append(keys, "\x1b["...)
		case t.Kind == vt.Escape && string(t.Data) != `\`:
			keys = append(append(keys, 0x1b), t.Data...)
		case t.Kind == vt.CSI && !isReply(t.Data):
			keys = append(append(keys, "\x1b["...), t.Data...)
		}
	})
	return keys
}

func isReply(csi []byte) bool {
	return bytes.IndexAny(csi, "?>") == 0 || strings.IndexByte("cRntyIO", csi[len(csi)-1]) >= 0 || string(csi) == "200~" || string(csi) == "201~"
}
