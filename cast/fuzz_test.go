package cast_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"github.com/shellac-harness/shellac/cast"
)

// readEverything returns the events of a stream, and the error that ended them.
func readEverything(in io.Reader) ([]cast.Event, error) {
	r, err := cast.NewReader("fuzz.cast", in)
	if err != nil {
		return nil, err
	}
	return (&cast.Recording{Events: r.Events()}).ReadAll()
}

// FuzzReader reads its input as a whole file, and as the events below a header.
func FuzzReader(f *testing.F) {
	const v2 = `{"version":2,"width":80,"height":24}` + "\n"
	for _, seed := range []string{
		`[0.5, "o", "plain text that is longer than a word\r\n\u001b[1m\"\\\/\b\f\t"]`,
		`[1e-3,"o","\u2588\uD83D\ude80 é本 \ud800 \udc00\ud800\u0041"]`,
		`[12.3456785,"i","\r"]`, `[9.876543,"o","\u0007\r"]`, `[0,"o","cut \u00`, `[0,"o","a"b"]`, "[0,\"o\",\"a\tb\"]", `[0,"o",1]`,
		v2 + `[0,"r","40x10"]` + "\r\n\n# comment\n" + `[1,"q",{}]`,
		"\ufeff" + `{"version":3,"term":{"cols":9,"rows":9},"shellac":{"format":1}}` + "\n" + `[0,"b","/w=="]` + "\n" + `[0,"o","?"]`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		whole := fmt.Sprint(readEverything(bytes.NewReader(data)))
		if split := fmt.Sprint(readEverything(iotest.OneByteReader(bytes.NewReader(data)))); split != whole {
			t.Fatalf("a byte at a time: %s\nwhole: %s", split, whole)
		}
		checkJoined(t, v3+string(data))
		got, err := readEverything(strings.NewReader(v2 + string(data)))
		var fields []any
		if json.Unmarshal(data, &fields) != nil || len(fields) != 3 || !bytes.Contains(data, []byte(`,"o",`)) || fields[1] != "o" {
			return
		}
		seconds, isNumber := fields[0].(float64)
		text, isText := fields[2].(string)
		if !isNumber || !isText || seconds < 0 || seconds > 1e6 || !utf8.Valid(data) || bytes.ContainsRune(data, '\n') {
			return
		}
		if err != nil || len(got) != 1 || string(got[0].Data) != text || (got[0].Time-time.Duration(seconds*1e9)).Abs() > time.Microsecond {
			t.Fatalf("got %v, %v; encoding/json reads %v, %q", got, err, seconds, text)
		}
	})
}
