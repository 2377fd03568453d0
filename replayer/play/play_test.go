package play_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/replayer/play"
	"github.com/shellac-harness/shellac/scenarios/simulate"
)

type chunks []string

func (c *chunks) Write(p []byte) (int, error) {
	if len(p) > 0 {
		*c = append(*c, string(p))
	}
	return len(p), nil
}

// A simulated recording, with no nonce in its header, in which an event is its code and then its data.
func playWith(input string, faults ...simulate.Fault) (out chunks, _ error) {
	var events []cast.Event
	for _, e := range []string{
		"o\x1b[6n", "i\x1b[1;1R", "o$ ", "s1", "ia\r", "oa\r\n\x1b]633;E;a;old-", "ononce\a\x1b]633;C\aone\r\n\x1b]633;D;0\a", "o\x1b]633;A\a$ ",
		"s2", "ia\r", "oa\r\n\x1b]633;C\atwo\r\n\x1b]633;D;0\a\x1b]633;A\a$ ",
	} {
		events = append(events, cast.Event{Code: cast.Code(e[0]), Data: []byte(e[1:])})
	}
	err := play.Play(context.Background(), cast.New(cast.Header{Size: cast.DefaultSize}, events), play.Options{In: strings.NewReader(input), Out: &out, Nonce: "new", Simulate: faults})
	return out, err
}

func TestKeepsChunksAndSwapsTheNonce(t *testing.T) {
	// Another terminal replies otherwise, brackets a paste and sends a line feed.
	got, err := playWith("\x1b[9;1R\x1b[?62c\x1b[200~a\x1b[201~\r\na\n")
	want := chunks{"\x1b[6n", "$ ", "a\r\n\x1b]633;E;a;", "new\a\x1b]633;C\aone\r\n\x1b]633;D;0\a", "\x1b]633;A\a$ ", "a\r\n\x1b]633;C\atwo\r\n\x1b]633;D;0\a\x1b]633;A\a$ "}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSaysWhereTheInputDeparts(t *testing.T) {
	for input, want := range map[string]string{"a\rab": `step 2, byte 62: after "a", got "b", and the recording has "\r"`, "": `step 1, byte 6: the input ended`} {
		out, err := playWith(input)
		if _, ok := errors.AsType[*play.Departure](err); !ok || !strings.Contains(err.Error(), want) || strings.Contains(strings.Join(out, ""), "two") {
			t.Errorf("%q: got %q, %v", input, out, err)
		}
	}
}

func TestSimulatesFaults(t *testing.T) {
	for fault, want := range map[simulate.Fault]string{
		simulate.EarlyEnd:         "\x1b]633;D;0\a|one\r\n",
		simulate.SplitMarks:       "\x1b|]633;C|\a",
		simulate.LostText:         "|$ |a\r\n\x1b]633;C\atwo",
		simulate.DroppedDuplicate: "\x1b]633;A\a$ |\r\n\x1b]633;A\a$ ",
	} {
		if out, err := playWith("a\ra\r", fault); err != nil || !strings.Contains(strings.Join(out, "|"), want) {
			t.Errorf("%s: got %q, %v", fault, out, err)
		}
	}
}
