package play

import (
	"bytes"
	"io"
	"regexp"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
)

// nonceOf returns the nonce in a recording's header or, with none there, in its first mark that has one.
func nonceOf(rec *cast.Recording) (nonce string, _ error) {
	nonce = rec.Nonce()
	var tokens vt.Tokenizer
	// fish ends an E with the last line of the command, and sends no nonce.
	likely := regexp.MustCompile(`^[\w-]{8,}$`)
	for e, err := range rec.Events {
		if err != nil || nonce != "" {
			return nonce, err
		} else if e.Code != cast.Output {
			continue
		}
		tokens.Feed(e.Data, func(t vt.Token) {
			if m, ok := parser.ParseMark(t.Data); ok && t.Kind == vt.OSC && nonce == "" {
				if nonce, _ = m.Property(parser.NonceKey); m.Name == "E" && len(m.Args) == 2 && likely.MatchString(m.Args[1]) {
					nonce = m.Args[1]
				}
			}
		})
	}
	return nonce, nil
}

// A swapper passes output on in its chunks, with one nonce for another.
type swapper struct {
	out      io.Writer
	old, new []byte
	// held ended the last chunk, and may be the start of the nonce.
	held []byte
}

func (s *swapper) write(chunk []byte) error {
	if len(s.old) > 0 && !bytes.Equal(s.old, s.new) {
		chunk = append(s.held, chunk...)
		keep := min(len(s.old)-1, len(chunk))
		if last := bytes.LastIndex(chunk, s.old); last >= 0 {
			keep = min(keep, len(chunk)-last-len(s.old))
		}
		for !bytes.HasPrefix(s.old, chunk[len(chunk)-keep:]) {
			keep--
		}
		s.held = bytes.Clone(chunk[len(chunk)-keep:])
		chunk = bytes.ReplaceAll(chunk[:len(chunk)-keep], s.old, s.new)
	}
	_, err := s.out.Write(chunk)
	return err
}

func (s *swapper) flush() error {
	_, err := s.out.Write(s.held)
	s.held = nil
	return err
}
