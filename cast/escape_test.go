package cast

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestStringsAgreeWithEncodingJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	// "]" and "#" are taken for special when they follow a byte that is.
	pieces := []string{"\x1b", "\r\n", "\n", "\x00", "\a", `"`, `\`, `\u001b`, "]", "#", "<", "本", "🚀", "\x7f", "word ", strings.Repeat("x", 70)}
	for range 5000 {
		var text string
		from := pieces[r.IntN(len(pieces)):]
		for range r.IntN(1 << r.IntN(9)) {
			text += from[r.IntN(len(from))]
		}
		ours := append(AppendEscaped([]byte(`"`), []byte(text)), '"')
		var got string
		if err := json.Unmarshal(ours, &got); err != nil || got != text {
			t.Fatalf("%q is escaped as %s: %v", text, ours, err)
		}
		theirs, _ := json.Marshal(text)
		for _, quoted := range [][]byte{ours, theirs, []byte(strings.ReplaceAll(string(ours), "🚀", `\ud83d\ude80`))} {
			if got, ok := unquote(nil, quoted); !ok || string(got) != text {
				t.Fatalf("%s is read as %q", quoted, got)
			}
			shared := append(make([]byte, reach, 2*reach+len(quoted)), quoted...)
			if got, ok := unquote(shared[:0], shared[reach:]); !ok || string(got) != text {
				t.Fatalf("%s is read over itself as %q", quoted, got)
			}
			if cut := quoted[:1+r.IntN(len(quoted)-1)]; isQuoted(cut) {
				t.Fatalf("%s is read, though it was cut short", cut)
			}
		}
	}
}

func isQuoted(s []byte) bool {
	_, ok := unquote(nil, s)
	return ok
}
