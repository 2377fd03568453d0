package cast_test

import (
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"
	"time"

	"github.com/shellac-harness/shellac/cast"
)

const v3 = `{"version":3,"term":{"cols":80,"rows":24}}` + "\n"

// bytewise describes events with each byte of output apart, beside its time.
func bytewise(events iter.Seq2[cast.Event, error], timeAt func(cast.Event, int64) time.Duration) string {
	var text strings.Builder
	var offset int64
	for e, err := range events {
		if e.Code != cast.Output {
			fmt.Fprintln(&text, e, err)
			continue
		}
		for _, b := range e.Data {
			offset++
			fmt.Fprintln(&text, timeAt(e, offset), b)
		}
	}
	return text.String()
}

// checkJoined holds Joined and TimeAt against Events.
func checkJoined(t *testing.T, file string) {
	t.Helper()
	r, err := cast.NewReader("x.cast", strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	want := bytewise(r.Events(), func(e cast.Event, _ int64) time.Duration { return e.Time })
	r, _ = cast.NewReader("x.cast", strings.NewReader(file))
	if got := bytewise(r.Joined(), func(_ cast.Event, offset int64) time.Duration { return r.TimeAt(offset) }); got != want {
		t.Fatalf("joined, it gives %.500q, and apart %.500q", got, want)
	}
}

func TestJoinedOutputKeepsItsTimesAndOrder(t *testing.T) {
	small := strings.Repeat(`[0.001,"o","ab"]`+"\n"+`[0.02,"o","c"]`+"\n", 1500)
	large := `[1.5,"o","` + strings.Repeat("x", 20000) + `"]` + "\n"
	checkJoined(t, v3+small+`[0.3,"i","k"]`+"\n"+small+large+small+`[0,"o","cut`)
}

func TestJoinedDoesNotWaitForMoreOfALiveFile(t *testing.T) {
	in, out := io.Pipe()
	defer in.Close()
	go fmt.Fprint(out, v3+`[0.1,"o","a"]`+"\n"+`[0.1,"o","b"]`+"\n"+`[0.1,"o","unfini`)
	r, err := cast.NewReader("x.cast", in)
	if err != nil {
		t.Fatal(err)
	}
	for e, err := range r.Joined() {
		if string(e.Data) != "ab" || e.Time != 200*time.Millisecond || err != nil {
			t.Errorf("got %v, %v", e, err)
		}
		return
	}
	t.Error("no event came")
}
