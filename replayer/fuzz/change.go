package fuzz

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
)

// This file has the traits that change a finished stream.

// maxCuts keeps a long stream quick.
const maxCuts = 4096

// cutInside splits a piece of the output: for 0 at each byte, for an odd n
// once from its start, and for an even n once from its end.
func (s *stream) cutInside(from, to, n int) {
	low, high := from+1, to-1
	if n%2 == 1 {
		low = from + (n+1)/2
		high = min(high, low)
	} else if n > 0 {
		high = to - n/2
		low = max(low, high)
	}
	for ; low <= high && len(s.cuts) < maxCuts; low++ {
		s.cuts = append(s.cuts, low)
	}
}

func isMark(t vt.Token) bool {
	return t.Kind == vt.OSC && (bytes.HasPrefix(t.Data, []byte("633;")) || bytes.HasPrefix(t.Data, []byte("133;")))
}

func splitTraits() []*trait {
	inside := func(name string, limit int, test func(vt.Token) bool) *trait {
		return numbered(name, limit, func(s *stream, n int) {
			vt.Tokens(s.data, func(t vt.Token) {
				if test(t) {
					s.cutInside(int(t.Start), int(t.End), n)
				}
			})
		})
	}
	anywhere := []string{"split-in-mark", "split-in-sequence", "split-in-character", "split-in-text", "separate-reads"}
	return at(reading,
		inside("split-in-mark", 32, isMark).often(),
		inside("split-in-sequence", 12, func(t vt.Token) bool { return t.Kind > vt.Control && !isMark(t) }).often(),
		numbered("split-in-character", 5, func(s *stream, n int) {
			for i := 0; i < len(s.data); {
				_, size := utf8.DecodeRune(s.data[i:])
				s.cutInside(i, i+size, n)
				i += size
			}
		}).often(),
		plain("split-in-text", func(s *stream) {
			vt.Tokens(s.data, func(t vt.Token) {
				for i := t.Start; t.Kind <= vt.Control && i < t.End && len(s.cuts) < maxCuts; i++ {
					if utf8.RuneStart(s.data[i]) {
						s.cuts = append(s.cuts, int(i))
					}
				}
			})
		}).often(),
		numbered("split-once", 400, func(s *stream, n int) { s.cuts = append(s.cuts, 1+n%max(len(s.data), 1)) }).kindOf(anywhere...).often(),
		sized("split-evenly", 4096, func(s *stream, n int) {
			for offset := n; offset < len(s.data) && len(s.cuts) < maxCuts; offset += n {
				s.cuts = append(s.cuts, offset)
			}
		}).kindOf(anywhere...).often(),
		numbered("split-at-random", 1<<16, func(s *stream, n int) {
			r := rand.New(rand.NewPCG(uint64(n), 0))
			for range 2 + r.IntN(16) {
				s.cuts = append(s.cuts, r.IntN(len(s.data)+1))
			}
		}).kindOf(anywhere...),
	)
}

// rewriteMarks replaces each mark, which is given without its ESC ] and its terminator.
func (s *stream) rewriteMarks(rewrite func(payload, terminator string) string) {
	var marks []vt.Token
	vt.Tokens(s.data, func(t vt.Token) {
		if isMark(t) && int(t.End-t.Start) > len(t.Data)+2 {
			t.Data = bytes.Clone(t.Data)
			marks = append(marks, t)
		}
	})
	for _, t := range slices.Backward(marks) {
		from, to := int(t.Start)+2, int(t.End)
		s.replace(from, to, []byte(rewrite(string(t.Data), string(s.data[from+len(t.Data):to]))))
	}
}

// simulate says in the header what did not come from the shell.
func (s *stream) simulate(what string) {
	s.header.Meta.Simulated = append(slices.Clip(s.header.Meta.Simulated), what)
}

func rewriteTraits() []*trait {
	return at(rewriting,
		oneOf("other-terminator", func(s *stream, terminator string) {
			s.simulate("the marks' terminators")
			s.rewriteMarks(func(payload, _ string) string { return payload + terminator })
		}, st, bel),
		plain("other-dialect", func(s *stream) {
			// Two dialects cannot be made one, and the nonce guards only its own.
			if bytes.Contains(s.data, []byte("]133;")) || bytes.Contains(s.data, []byte(parser.NonceKey)) {
				return
			}
			s.simulate("the marks' dialect")
			s.rewriteMarks(func(payload, terminator string) string {
				if m, _ := parser.ParseMark([]byte(payload)); len(m.Name) == 1 && m.Name <= "D" {
					payload = "1" + payload[1:]
				}
				return payload + terminator
			})
		}),
		numbered("other-codes", 254, (*stream).recode),
		oneOf("foreign-sequences", func(s *stream, sequence string) {
			s.simulate("a sequence after each mark")
			s.rewriteMarks(func(payload, terminator string) string { return payload + terminator + sequence })
		}, "\x1b]0;Ü\a", "\x1b]633;SetMark\a", "\x1b]1337;RemoteHost=dev@box"+st, "\x1b_Gi=1"+st, "\x1b[?25h"),
	)
}

// recode gives each failure another code, in the marks and in the truth.
func (s *stream) recode(n int) {
	other := func(code int) int {
		if code < 1 || code > 255 {
			return code
		}
		return 1 + (code+n)%255
	}
	s.simulate("the exit codes")
	for i, truth := range s.header.Meta.Truth {
		if truth.Exit != nil {
			s.header.Meta.Truth[i].Exit = new(other(*truth.Exit))
		}
	}
	s.rewriteMarks(func(payload, terminator string) string {
		if m, _ := parser.ParseMark([]byte(payload)); m.Exit() != nil {
			head := len("633;D;")
			payload = payload[:head] + strconv.Itoa(other(*m.Exit())) + payload[min(head+len(m.Args[0]), len(payload)):]
		}
		return payload + terminator
	})
}

func damageTraits() []*trait {
	// with returns what stands in the place of the bytes from..to, which are few.
	damage := func(name string, with func(r *rand.Rand, data []byte, from, to int) []byte) *trait {
		return numbered(name, 1<<30, func(s *stream, n int) {
			r := rand.New(rand.NewPCG(uint64(n), 1))
			from := r.IntN(len(s.data) + 1)
			to := min(from+r.IntN(1<<r.IntN(6)), len(s.data))
			s.replace(from, to, with(r, s.data, from, to))
			s.header.Meta.Truth = nil
		})
	}
	hostile := []string{
		"\x1b", "\x1b]", "\x1b[", "\x1bP", "\x18", "\x9c", "\x9d", "\xc2\x9b", "\x1bc", "\x1b#8", "\x1b]633\a", "\x1b]633;\a", "\x1b]\a", "\x1b]133;;;\a",
		"\x1b]633;C\a", "\x1b]633;D\a", "\x1b]633;B\a", "\x1b]633;G\a", "\x1b]633;D;x\a", "\x1b]633;D;1.5\a", "\x1b]633;D;99999999999999999999\a",
		"\x1b]633;E\a", "\x1b]633;E;\\\a", "\x1b]633;E;\\x\a", "\x1b]633;E;\\xzz\\xff\a", "\x1b]633;P\a", "\x1b]633;P;Cwd\a", "\x1b]7;%\a", "\x1b]7;file://h/%zz\a",
		"\x1b]133;C;cmdline_url=%\a", "\x1b[0;0H", "\x1b[9999;9999H", "\x1b[9999A", "\x1b[9999@", "\x1b[999L", "\x1b[999b", "\x1b[5;2r", "\x1b[2;3r", "\x1b[?6h",
		"\x1b[?7l", "\x1b[?1049h", "\x1b[?1049l", "\x1b[4h", "\x1b8", "\x1b[3g\t", "\x1b[;;;;m", "\x1b[-1C", "\u0301",
	}
	return at(damaging,
		damage("damage-lost-bytes", func(*rand.Rand, []byte, int, int) []byte { return nil }),
		damage("damage-random-bytes", func(r *rand.Rand, _ []byte, _, _ int) (noise []byte) {
			for range 1 + r.IntN(8) {
				noise = append(noise, byte(r.IntN(256)))
			}
			return noise
		}),
		damage("damage-moved-bytes", func(r *rand.Rand, data []byte, _, _ int) []byte {
			from := r.IntN(len(data) + 1)
			return bytes.Clone(data[from:min(from+r.IntN(64), len(data))])
		}),
		damage("damage-repeated-bytes", func(r *rand.Rand, data []byte, from, to int) []byte {
			return bytes.Repeat(data[from:to], 2+r.IntN(200))
		}),
		damage("damage-bad-sequence", func(r *rand.Rand, _ []byte, _, _ int) []byte { return []byte(hostile[r.IntN(len(hostile))]) }),
		numbered("damage-cut-short", 1<<16, func(s *stream, n int) {
			s.replace(n%(len(s.data)+1), len(s.data), nil)
			s.header.Meta.Truth = nil
		}),
	)
}
