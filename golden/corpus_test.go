package golden_test

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/golden"
	"github.com/shellac-harness/shellac/harness/shellactest"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/scenarios"
)

func TestCorpusGoldens(t *testing.T) {
	shellactest.Replay(t, shellactest.Params{}, "corpus")
}

func eachRecording(t *testing.T, visit func(name string, rec *cast.Recording)) {
	t.Helper()
	stored, _, err := golden.Find()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range stored {
		rec, err := s.Open()
		if err != nil {
			t.Fatal(err)
		}
		visit(s.Path, rec)
	}
}

func TestCorpusCoversTheCatalogue(t *testing.T) {
	covered := map[string][]string{}
	eachRecording(t, func(name string, rec *cast.Recording) {
		meta := rec.Meta
		covered["scenario"] = append(covered["scenario"], meta.Scenario)
		covered["shell"] = append(covered["shell"], meta.Shell)
		covered["integration"] = append(covered["integration"], meta.Integration)
		covered["theme"] = append(covered["theme"], strings.Split(meta.Theme, "+")...)
		if _, err := golden.Named(golden.CorpusPrefix + name).Golden(); err != nil {
			t.Error(err)
		}
		if len(meta.Truth) == 0 || len(meta.Versions) == 0 || len(meta.Simulated) > 0 {
			t.Errorf("%s lacks its truth or its versions, or is simulated", name)
		}
	})
	c := scenarios.NewCatalog()
	// The opt-in scenarios are too large to keep.
	suite, err := c.Scenarios()
	if err != nil {
		t.Fatal(err)
	}
	wanted := map[string][]string{"shell": c.Shells.Names(), "integration": c.Integrations.Names(), "theme": c.Themes.Names()}
	for _, s := range suite {
		wanted["scenario"] = append(wanted["scenario"], s.Name)
	}
	for kind, names := range wanted {
		if left := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(covered[kind], name) }); len(left) > 0 {
			t.Errorf("no recording has the %s %s: run `make corpus`", kind, strings.Join(left, ", "))
		}
	}
}

func TestCorpusIsSmall(t *testing.T) {
	const limit = 5_000_000
	var size int64
	err := fs.WalkDir(golden.Corpus(), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	})
	if err != nil || size > limit {
		t.Errorf("the corpus has %d bytes (%v), and the limit is %d", size, err, limit)
	}
}

func TestCorpusSaysNothingOfItsMaker(t *testing.T) {
	// A path where programs are installed or people work, a user at a host, and the host of OSC 7.
	telling := regexp.MustCompile(`(?:^|[^\w/.])(/(?:home|Users|root|opt|var|work)/\S*)|\](?:0|2);(\w+@\w+)|\]7;[\w-]+://([^/]+)`)
	eachRecording(t, func(name string, rec *cast.Recording) {
		text := []byte(rec.Meta.Home + "\n")
		for e, err := range rec.Events {
			if err != nil {
				t.Fatal(err)
			}
			if e.Code == cast.Output {
				text = append(text, e.Data...)
			}
		}
		for _, match := range telling.FindAllSubmatch(text, -1) {
			if string(match[3]) != launch.Hostname {
				t.Errorf("%s holds %q", name, match[0])
				return
			}
		}
	})
}
