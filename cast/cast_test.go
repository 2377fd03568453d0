package cast_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/shellac-harness/shellac/cast"
)

func read(text string) (cast.Header, []cast.Event, error) {
	r, err := cast.NewReader("x.cast", strings.NewReader(text))
	if err != nil {
		return cast.Header{}, nil, err
	}
	events, err := (&cast.Recording{Events: r.Events()}).ReadAll()
	return r.Header, events, err
}

func encode(events []cast.Event) (string, error) {
	var file strings.Builder
	err := cast.New(cast.Header{Size: cast.DefaultSize, Meta: &cast.Meta{}}, events).Encode(&file)
	return file.String(), err
}

func describe(events []cast.Event) (text string) {
	for _, e := range events {
		text += fmt.Sprintf("%v %c %q; ", e.Time, e.Code, e.Data)
	}
	return text
}

// played is the output that a player which knows only asciicast v3 would show.
func played(file string) (shown string, _ error) {
	_, events, _ := strings.Cut(file, "\n")
	for line := range strings.Lines(events) {
		var e [3]any
		if err := json.Unmarshal([]byte(line), &e); err != nil || !utf8.ValidString(line) {
			return "", fmt.Errorf("%q is not JSON: %w", line, err)
		}
		if e[1] == "o" {
			shown += e[2].(string)
		}
	}
	return shown, nil
}

func TestAnyBytesComeBackAsTheyWereWritten(t *testing.T) {
	piece := rapid.OneOf(rapid.SliceOfN(rapid.Byte(), 1, 3),
		rapid.Map(rapid.SampledFrom([]string{"a", "é", "本", "😀", "\xe6\x9c", "\xac", "\x1b", `"\`, "\u2028", "\ufffd", "\x00"}), func(s string) []byte { return []byte(s) }))
	property := rapid.Custom(func(t *rapid.T) (events []cast.Event) {
		var now time.Duration
		for range rapid.IntRange(0, 12).Draw(t, "events") {
			now += time.Duration(rapid.IntRange(0, 3e6).Draw(t, "pause")) * time.Microsecond
			code := rapid.SampledFrom([]cast.Code{cast.Output, cast.Input}).Draw(t, "code")
			events = append(events, cast.Event{Time: now, Code: code, Data: bytes.Join(rapid.SliceOfN(piece, 1, 4).Draw(t, "data"), nil)})
		}
		return events
	})
	for seed := range 500 {
		events := property.Example(seed)
		file, err := encode(events)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := played(file); err != nil {
			t.Fatal(err)
		}
		if _, got, err := read(file); err != nil || describe(got) != describe(events) {
			t.Fatalf("wrote %s\nread  %s\n%v", describe(events), describe(got), err)
		}
	}
}

func TestPlayersSeeASplitCharacterWhole(t *testing.T) {
	const text = "é本😀"
	var events []cast.Event
	for i := range len(text) {
		events = append(events, cast.Event{Code: cast.Output, Data: []byte(text[i : i+1])})
	}
	file, _ := encode(events)
	if got, err := played(file); got != text {
		t.Errorf("a player shows %q (%v)", got, err)
	}
}

func TestAnEventOfAnySizeCanBeReadBack(t *testing.T) {
	data := bytes.Repeat([]byte{0x1b}, cast.MaxLineBytes/4)
	file, _ := encode([]cast.Event{{Code: cast.Output, Data: data}})
	_, events, err := read(file)
	var got []byte
	for _, e := range events {
		got = append(got, e.Data...)
	}
	if !bytes.Equal(got, data) {
		t.Errorf("read %d of %d bytes: %v", len(got), len(data), err)
	}
}

func TestLongAndShortEventsInTurn(t *testing.T) {
	var want []cast.Event
	for i, size := range []int{9000, 1, 2000, 40_000, 0, 9000, 3, 1500, 1500} {
		unit := []string{"\x1b[mé\r\n", "plain", "\xff\x1b"}[i%3]
		want = append(want, cast.Event{Code: cast.Output, Data: []byte("<" + strings.Repeat(unit, size))})
	}
	file, err := encode(want)
	if err != nil {
		t.Fatal(err)
	}
	if _, got, err := read(strings.TrimSpace(file)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%d events come back as %d, or changed: %v", len(want), len(got), err)
	}
}

func TestOtherProgramsFiles(t *testing.T) {
	const v3 = `{"version":3,"term":{"cols":100,"rows":30}}
# a comment
[0.5, "o", "a\u001b"]
[0.25, "s", "not ours"]
[0.25, "i", "b"]
[1, "r", "40x10"]
`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(v3)
	for name, text := range map[string]string{
		"v3": v3, "BOM": "\ufeff" + v3, "CRLF": strings.ReplaceAll(v3, "\n", "\r\n"), "blank lines": v3 + "\n \n", "UTF-16": utf16,
		"v2": `{"version":2,"width":100,"height":30}` + "\n" + `[0.5,"o","a\u001b"]` + "\n" + `[1,"i","b"]` + "\n" + `[2,"r","40x10"]`,
	} {
		h, events, err := read(text)
		if got, want := describe(events), `500ms o "a\x1b"; 1s i "b"; 2s r "40x10"; `; err != nil || got != want {
			t.Errorf("%s: %s (%v), want %s", name, got, err, want)
		}
		if want := (cast.Header{Size: cast.Size{Cols: 100, Rows: 30}}); !reflect.DeepEqual(h, want) {
			t.Errorf("%s: header %+v", name, h)
		}
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	const header = `{"version":3,"term":{"cols":80,"rows":24},"shellac":{"format":1}}` + "\n"
	for text, want := range map[string]string{
		"":              "x.cast:1: the file is empty",
		"hello":         "x.cast:1: this is not an asciicast header",
		`{"version":4}`: "asciicast version 4",
		`{"version":3,"shellac":{"format":2,"truth":7}}`:  "recording format 2 is newer than format 1",
		`{"version":3,"term":{"cols":99999999,"rows":1}}`: "out of range",
		header + `[0.1,"o","cut`:                          "x.cast:2: damaged event",
		header + "\n" + `[0.1,"o",7]`:                     "x.cast:3: damaged event",
		header + `[NaN,"o","a"]`:                          "x.cast:2: damaged event",
		header + `[0.1,"b","*"]`:                          "x.cast:2: damaged event",
		header + `[0.1,"r","0x0"]`:                        "x.cast:2: terminal size 0x0 is out of range",
		header + strings.Repeat("x", cast.MaxLineBytes+1): "x.cast:2: the line is longer than the limit",
	} {
		if _, _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: %v, want %q", text, err, want)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAFailedWriteIsReported(t *testing.T) {
	rec := cast.New(cast.Header{Size: cast.DefaultSize}, []cast.Event{{Code: cast.Output, Data: []byte("a")}})
	if err := rec.Encode(fullDisk{}); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("Encode: %v", err)
	}
}

func TestCheckOutput(t *testing.T) {
	for _, c := range []struct {
		expect cast.Expect
		output string
		holds  bool
	}{
		{cast.Expect{}, "anything", true},
		{cast.Expect{Output: new("a")}, "a\n", true},
		{cast.Expect{Output: new("a\n")}, "a", true},
		{cast.Expect{Output: new("a")}, "a\n\n", false},
		{cast.Expect{Output: new("a")}, "a \n", false},
		{cast.Expect{Output: new("")}, "%", false},
		{cast.Expect{Contains: []string{"b", "a"}}, "ab", true},
		{cast.Expect{Contains: []string{"b", "c"}}, "ab", false},
		{cast.Expect{Matches: `^\d+$`}, "12\n", true},
		{cast.Expect{Matches: `^\d+$`}, "12\nx\n", false},
	} {
		if err := c.expect.CheckOutput(c.output); (err == nil) != c.holds {
			t.Errorf("%+v on %q: %v", c.expect, c.output, err)
		}
	}
}
