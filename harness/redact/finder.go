package redact

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
)

const (
	// maxValue is the longest secret that a rule is shown.
	maxValue = 16 << 10
	// fragment is the shortest piece of a random secret that is removed on its own.
	fragment = 8
	// Past these limits values are still removed where a rule finds them, but
	// are no longer looked for elsewhere, or counted.
	maxLiterals  = 4096
	maxFragments = 1 << 19
	maxCounted   = 1 << 16
)

// A literal is a value that has been learnt, and is removed wherever it stands.
type literal struct {
	text []byte
	kind Kind
}

// origin is the secret that a fragment is part of.
type origin struct {
	kind Kind
	id   uint64
}

// A finder searches views, in one pass over the text however many rules and
// values there are: each is filed under its first three bytes.
type finder struct {
	learning bool

	starts    [1 << 16]bool
	rules     map[uint16][]keyword
	literals  map[uint16][]literal
	known     map[string]bool
	fragments map[uint64]origin
	sieve     [1 << 16]uint64 // a bit for each fragment, to spare the map

	seed    maphash.Seed
	removed map[Kind]map[uint64]bool
}

type keyword struct {
	word []byte
	*rule
}

func newFinder() *finder {
	f := &finder{
		learning: true, seed: maphash.MakeSeed(),
		rules: map[uint16][]keyword{}, literals: map[uint16][]literal{}, known: map[string]bool{},
		fragments: map[uint64]origin{}, removed: map[Kind]map[uint64]bool{},
	}
	for _, r := range rules() {
		for word := range bytes.SplitSeq([]byte(r.keywords), []byte("|")) {
			key := trigram(word)
			f.starts[key], f.rules[key] = true, append(f.rules[key], keyword{word, r})
		}
	}
	return f
}

// trigram hashes the first three bytes of p, whatever their case.
func trigram(p []byte) uint16 {
	return uint16((uint32(p[0]) | uint32(p[1])<<8 | uint32(p[2])<<16 | 0x202020) * 2654435761 >> 16)
}

func sieveBit(piece uint64) (word uint16, bit uint64) {
	hash := piece * 0x9e3779b97f4a7c15
	return uint16(hash >> 48), 1 << (hash >> 42 & 63)
}

// scan removes what it finds in v, as written and with escapes undone.
func (f *finder) scan(v view) {
	start := 0
	for line := range bytes.Lines(v.text) {
		if f.learning && !v.draft {
			f.learnPromptLine(line)
		}
		if hasEscapes(line) {
			f.search(v.decoded(start, start+len(line), textEscapes))
		}
		start += len(line)
	}
	f.search(v)
}

func (f *finder) search(v view) {
	for i := 0; i+3 <= len(v.text); i++ {
		if key := trigram(v.text[i:]); f.starts[key] {
			f.applyRules(v, i, f.rules[key])
			f.applyLiterals(v, i, f.literals[key])
		}
	}
	if len(f.fragments) == 0 {
		return
	}
	done := 0
	for i := 0; i+fragment <= len(v.text); i++ {
		piece := binary.LittleEndian.Uint64(v.text[i:])
		if word, bit := sieveBit(piece); f.sieve[word]&bit == 0 {
			continue
		}
		if from, ok := f.fragments[piece]; ok {
			if i >= done {
				f.countID(from.kind, from.id)
			}
			v.mask(max(i, done), i+fragment, from.kind)
			done = i + fragment
		}
	}
}

func (f *finder) applyRules(v view, at int, keywords []keyword) {
	text := v.text[at:min(len(v.text), at+maxValue)]
	for _, k := range keywords {
		if len(text) < len(k.word) || !bytes.EqualFold(text[:len(k.word)], k.word) || k.alone && !v.edge(at, isWord) {
			continue
		}
		if start, end := k.find(v.text[max(0, at-maxPrompt):at], text); start < end {
			f.remove(v, at+start, at+end, k.kind)
		}
	}
}

func (f *finder) applyLiterals(v view, at int, literals []literal) {
	for _, l := range literals {
		end := at + len(l.text)
		if end > len(v.text) {
			continue
		}
		if text := v.text[at:end]; !bytes.Equal(text, l.text) && (!l.kind.isName() || !bytes.EqualFold(text, l.text)) {
			continue
		}
		inWord := isWord
		if l.kind.isName() && len(l.text) > 4 {
			inWord = isLetter // "alice2" is alice's, but "4ada9" is not ada's
		}
		if !l.kind.isName() && !isPlain(l.text) && len(l.text) >= 6 || v.edge(at, inWord) && v.edge(end, inWord) {
			if l.kind != Host || !bytes.Contains(l.text, []byte("@")) {
				f.count(l.kind, string(l.text), false)
			}
			v.mask(at, end, l.kind)
		}
	}
}

// edge reports whether a word may begin or end at i.
func (v view) edge(i int, inWord func(byte) bool) bool {
	return i == 0 || i == len(v.text) || !inWord(v.text[i-1]) || !inWord(v.text[i]) || v.seams[i]
}

func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }
func isWord(b byte) bool   { return isLetter(b) || b >= '0' && b <= '9' }

// isPlain reports whether text could be a word of a language.
func isPlain(text []byte) bool {
	for i, b := range text {
		if !isLetter(b) || i > 0 && b < 'a' {
			return false
		}
	}
	return true
}

// remove masks a value that has been found by its place or form, and learns it.
func (f *finder) remove(v view, start, end int, kind Kind) {
	value := v.text[start:end]
	if len(bytes.Trim(value, "x\n\r ×⨯ｘ")) == 0 { // it has been redacted before
		return
	}
	v.mask(start, end, kind)
	f.count(kind, string(value), v.draft)
	if kind != Encoded && (!v.draft || !kind.isName() && isRandom(value)) {
		f.learn(kind, string(value))
	}
}

// count notes a value for the summary. A draft may be any part of a value, so
// it counts only as a sign that there was one.
func (f *finder) count(kind Kind, value string, draft bool) {
	if f.removed[kind] == nil {
		f.removed[kind] = map[uint64]bool{}
	}
	if !draft {
		f.countID(kind, f.id(value))
	}
}

func (f *finder) id(value string) uint64 { return maphash.Bytes(f.seed, bytes.ToLower([]byte(value))) }

func (f *finder) countID(kind Kind, id uint64) {
	if f.count(kind, "", true); id != 0 && len(f.removed[kind]) < maxCounted {
		f.removed[kind][id] = true
	}
}

func (f *finder) summary() Summary {
	s := Summary{}
	for kind, values := range f.removed {
		s[kind] = max(1, len(values))
	}
	return s
}
