package report_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shellac-harness/shellac/harness/report"
	"github.com/shellac-harness/shellac/parser"
)

func TestCommandJSONMeansWhatTheLibrarysDoes(t *testing.T) {
	text := rapid.Map(rapid.SliceOf(rapid.SampledFrom([]string{
		"a", "plain text", "\n", "\t", `"`, `\`, "\x00", "\x1b", "\x7f", "本", "\xffx", strings.Repeat("é\n", 9000),
	})), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		c := parser.Command{
			Command: text.Draw(t, "command"), Output: text.Draw(t, "output"), Cwd: text.Draw(t, "cwd"), Status: parser.Finished,
			Exit: rapid.Ptr(rapid.Int(), true).Draw(t, "exit"), Duration: rapid.Float64Range(0, 1e6).Draw(t, "duration"), Omitted: rapid.Int64Min(0).Draw(t, "omitted"),
		}
		var line bytes.Buffer
		out := bufio.NewWriter(&line)
		if report.WriteCommandJSON(out, c) != nil || out.Flush() != nil {
			t.Fatal("the write failed")
		}
		library, _ := json.Marshal(c)
		var got, want map[string]any
		if json.Unmarshal(line.Bytes(), &got) != nil || json.Unmarshal(library, &want) != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %.300q, want %.300q", line.Bytes(), library)
		}
	})
}
