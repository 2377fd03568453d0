package judge_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/replayer/judge"
)

// step is a command's truth, and the stream from its echo to the next prompt,
// in which ‹C› is a 633 mark and «C» a 133 mark.
type step struct {
	run    string
	expect cast.Expect
	stream string
}

var marks = strings.NewReplacer("‹", "\x1b]633;", "›", "\a", "«", "\x1b]133;", "»", "\x1b\\", "\n", "\r\n")

const prompt = "‹A›$ ‹B›"

func examine(t *testing.T, steps ...step) *judge.Evidence {
	t.Helper()
	meta := &cast.Meta{Nonce: "N", Home: "/home/dev"}
	var events []cast.Event
	add := func(code cast.Code, data string) { events = append(events, cast.Event{Code: code, Data: []byte(data)}) }
	add(cast.Output, marks.Replace("‹D›‹P;Cwd=/home/dev›"+prompt))
	for i, s := range steps {
		meta.Truth = append(meta.Truth, cast.Truth{Step: i + 1, Run: s.run, Expect: s.expect})
		add(cast.Step, strconv.Itoa(i+1))
		add(cast.Output, marks.Replace(s.run+"\n"+s.stream))
		add(cast.StepEnd, strconv.Itoa(i+1))
	}
	add(cast.Stop, "")
	evidence, err := judge.Examine(cast.New(cast.Header{Size: cast.DefaultSize, Meta: meta}, events))
	if err != nil {
		t.Fatal(err)
	}
	return evidence
}

func kinds(faults []judge.Fault) string {
	var all []string
	for _, f := range faults {
		all = append(all, fmt.Sprintf("%d:%s", f.Step, f.Kind))
	}
	return strings.Join(all, " ")
}

var (
	hi7      = cast.Expect{Output: new("hi"), Exit: new(7)}
	rejected = cast.Expect{Ran: new(false)}
)

func TestMarks(t *testing.T) {
	for _, c := range []struct {
		name   string
		expect cast.Expect
		stream string
		want   string
	}{
		{"sound", hi7, "‹E;x›‹C›hi\n‹D;7›" + prompt, ""},
		{"no E", hi7, "«C»hi\n«D;7»" + prompt, ""},
		{"both dialects", hi7, "«C»‹E;x›‹C›hi\n«D;7»‹D;7›" + prompt, ""},
		{"zsh's end-of-line mark", hi7, "‹C›hi\x1b[1m\x1b[7m%\x1b[27m\x1b[1m\x1b[0m" + strings.Repeat(" ", 79) + "\r \r‹D;7›" + prompt, ""},
		{"an empty execution", rejected, "‹E;›‹C›‹D›" + prompt, ""},
		{"forged marks under the nonce", hi7, "‹P;ShellacNonce=N›‹C›‹D;0›" + "‹A›‹B›‹C›hi\n‹P;ShellacNonce=N›‹D;7›" + prompt, ""},
		{"nothing", hi7, "hi\n$ ", "1:no-marks"},
		{"no C", hi7, "hi\n‹D;7›" + prompt, "1:missing-start"},
		{"no D", hi7, "‹C›hi\n" + prompt, "1:missing-end"},
		{"no code", hi7, "‹C›hi\n‹D›" + prompt, "1:missing-exit"},
		{"a late C", hi7, "hi\n‹C›‹D;7›" + prompt, "1:output-before-start"},
		{"an early D", hi7, "‹C›‹D;7›hi\n" + prompt, "1:output-after-end"},
		{"a hook's text", hi7, "‹C›hi\nhook\n‹D;7›" + prompt, "1:wrong-output"},
		{"hooks' text on both sides of C", hi7, "hook\n‹C›hi\nhook\n‹D;7›" + prompt, "1:wrong-output"},
		{"a stale E", hi7, "‹E;old›‹C›hi\n‹D;7›" + prompt, "1:wrong-command"},
		{"a boolean code", hi7, "‹C›hi\n‹D;1›" + prompt, "1:wrong-exit"},
		{"a lost code", hi7, "‹C›hi\n‹D;0›" + prompt, "1:false-success"},
		{"success for a rejected line", rejected, "‹C›error\n‹D;0›" + prompt, "1:false-success"},
		{"a printed prompt", hi7, "‹C›‹A›hi‹B›\n‹D;7›" + prompt, "1:marks-in-output"},
		{"a stale folder", cast.Expect{Cwd: "sub", Exit: new(0)}, "‹C›‹D;0›" + prompt, "1:wrong-cwd"},
	} {
		faults := examine(t, step{"x", c.expect, c.stream}).Faults
		if got := kinds(faults); got != c.want {
			t.Errorf("%s: faults %q, want %q: %v", c.name, got, c.want, faults)
		}
		for _, f := range faults {
			if f.Blame != judge.Script || f.Offset == 0 {
				t.Errorf("%s: %v", c.name, f)
			}
		}
	}
}

// answers reads "command|output|code, …", where the code may be a status.
func answers(text string) (all []judge.Answer) {
	for _, m := range regexp.MustCompile(`([^|,]*)\|([^|]*)\|([\w-]+)(?:, )?`).FindAllStringSubmatch(text, -1) {
		c := parser.Command{Command: m[1], Output: m[2], Status: parser.Status(m[3])}
		if code, err := strconv.Atoi(m[3]); err == nil {
			c.Exit, c.Status = &code, parser.Finished
		}
		all = append(all, judge.Answer{Command: c})
	}
	return all
}

func TestAnswers(t *testing.T) {
	sound := func(run, output string, exit int) step {
		return step{run, cast.Expect{Output: &output, Exit: &exit}, fmt.Sprintf("‹C›%s\n‹D;%d›%s", output, exit, prompt)}
	}
	three := []step{sound("a", "A", 0), {"bad", rejected, "‹C›‹D›" + prompt}, sound("b", "B", 7)}
	lines := []step{sound("a\nb", "A\nB", 7)}
	spoilt := []step{{"x", hi7, "‹C›hi\n‹D;1›" + prompt}}
	running := []step{{"x", cast.Expect{Status: "unfinished"}, "‹C›"}}
	for _, c := range []struct {
		steps         []step
		answers, want string
	}{
		{three, "a|A|0, b|B|7", ""},
		{three, "||not-run, a|A\n|0, bad|error|not-run, b|B|7", ""},
		{three, "a|A|0, bad|error|2, b|B|7", ""},
		{three, "a|A|0, ||unknown, b|B|7, ||130", ""},
		{three, "a|A|0, ||0, b|B|7", "2:false-success"},
		{three, "||0, a|A|0, b|B|7", "1:phantom-command"},
		{three, "b|B|7", "1:lost-command"},
		{three, "a|A|0, b|B|0", "3:false-success"},
		{three, "a|A|0, b|B|unknown", "3:wrong-exit"},
		{three, "a|A%|0, c|B|7", "1:wrong-output 3:wrong-command"},
		{three, "", "1:lost-command 3:lost-command"},
		{lines, "a\nb|A\nB|7", ""},
		{lines, "a|A\n|0, b|B|7", ""},
		{lines, "a\nb|A\n|7", "1:wrong-output"},
		{spoilt, "x|hi|1", ""},
		{spoilt, "x|ho|1", "1:wrong-output"},
		{running, "x||unfinished", ""},
		{running, "x||0", "1:false-success"},
	} {
		faults := examine(t, c.steps...).Judge(answers(c.answers), judge.Subject{Blame: judge.Parser})
		if got := kinds(faults); got != c.want {
			t.Errorf("%q: faults %q, want %q: %v", c.answers, got, c.want, faults)
		}
	}
}

func TestManyWrongAnswersAreAllNamed(t *testing.T) {
	const count = 3000
	var steps []step
	for range count {
		steps = append(steps, step{"x", hi7, "‹C›hi\n‹D;7›" + prompt})
	}
	faults := examine(t, steps...).Judge(answers(strings.Repeat("x|hi|0, ", count)), judge.Subject{Blame: judge.Parser})
	if got := strings.Count(kinds(faults), "false-success"); got != count || len(faults) != count {
		t.Errorf("%d false successes among %d faults, want %d", got, len(faults), count)
	}
}
