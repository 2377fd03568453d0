package golden_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/golden"
	"github.com/shellac-harness/shellac/harness/shellactest"
)

// The files in testdata/format-1 must always open, and are never made again.
func TestFormat1StillOpens(t *testing.T) {
	shellactest.Replay(t, shellactest.Params{}, "testdata/format-1")
	stored, _, _ := golden.Find("testdata/format-1")
	codes := map[cast.Code]bool{}
	for _, s := range stored {
		rec, err := s.Open()
		if _, goldenErr := s.Golden(); err != nil || goldenErr != nil || len(rec.Meta.Truth) == 0 {
			t.Fatal(s.Path, err, goldenErr)
		}
		for e := range rec.Events {
			codes[e.Code] = true
		}
	}
	if got := string(slices.Sorted(maps.Keys(codes))); got != "aeiorsxz" {
		t.Errorf("the events that were read are of the kinds %q", got)
	}
}

func TestANewerFormatIsRefusedByName(t *testing.T) {
	_, goldenErr := golden.Parse([]byte("shellac golden 2\n"))
	_, castErr := cast.NewReader("x", strings.NewReader(`{"version":3,"shellac":{"format":2}}`))
	for _, err := range []error{goldenErr, castErr} {
		if err == nil || !strings.Contains(err.Error(), "format 2 is newer than format 1") {
			t.Errorf("got %v", err)
		}
	}
}
