package redact_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/harness/redact"
	"github.com/shellac-harness/shellac/replayer"
)

// The test tokens are put together here, so that no scanner takes them for real ones.
const (
	body  = "Q7rT2mKz9LpW4vB8nYc3HsD6fJg1Ue5AoZi0"
	token = "ghp" + "_" + body
	nonce = "0a1b2c3d-0000-4000-8000-0123456789ab"
)

func mark(args string) string { return "\x1b]633;" + args + "\a" }

// recording makes one from pieces of output, and of input where they start with "<".
func recording(pieces ...string) *cast.Recording {
	var events []cast.Event
	for _, piece := range pieces {
		e := cast.Event{Code: cast.Output, Data: []byte(piece)}
		if keys, ok := strings.CutPrefix(piece, "<"); ok {
			e = cast.Event{Code: cast.Input, Data: []byte(keys)}
		}
		events = append(events, e)
	}
	return cast.New(cast.Header{Size: cast.DefaultSize}, events)
}

type fataler interface {
	Helper()
	Fatalf(string, ...any)
}

// streams redacts rec, checks that every event keeps its length, and joins each direction.
func streams(t fataler, rec *cast.Recording, known redact.Known) (out, in string, summary redact.Summary) {
	t.Helper()
	redacted, summary, err := redact.Recording(rec, known)
	if err != nil {
		t.Fatalf("%v", err)
	}
	before, _ := rec.ReadAll()
	after, err := redacted.ReadAll()
	if err != nil || len(after) != len(before) {
		t.Fatalf("%d events became %d: %v", len(before), len(after), err)
	}
	joined := map[cast.Code][]byte{}
	for i, e := range after {
		if was := before[i]; e.Code != was.Code || e.Time != was.Time || e.Code != cast.Answer && len(e.Data) != len(was.Data) {
			t.Fatalf("event %d was %q and is %q", i, was.Data, e.Data)
		}
		joined[e.Code] = append(joined[e.Code], e.Data...)
	}
	return string(joined[cast.Output]), string(joined[cast.Input]), summary
}

// expand turns text with «parts to remove» into the text before and after.
func expand(text string) (before, after string) {
	for i, part := range strings.Split(strings.ReplaceAll(text, "»", "«"), "«") {
		before += part
		if i%2 == 1 {
			part = strings.Repeat("x", len(part))
		}
		after += part
	}
	return before, after
}

var removals = map[string]string{
	"token":                "GH=ghp" + "_«" + body + "» ok",
	"aws":                  "id AKIA" + "«Q7RT2MKZ9LPW4VB8»\r\naws_secret_access_key = «wJal/rXUtnFEMI+K7MDENGbPxRfiCY»",
	"jwt":                  "ey" + "J«hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.c2lnbmF0dXJl»",
	"bearer":               `curl -H "Authorization: Bearer «abcDEF123456»" localhost`,
	"url":                  "psql postgres://app:«s3cr@t»@db:5432/x\r\n«s3cr@t»",
	"url, then decoded":    "https://app:«p%40ss-w0rd»@db/\r\nit is «p@ss-w0rd»",
	"assignment":           "export DB_PASSWORD='«swordfish»'; echo «swordfish» swordfishes",
	"json":                 `{"client_secret": "«abc123def»", "tokens": "12345678"}`,
	"yaml":                 "password: «swordfish»\r\n",
	"flags":                "tool --password «hunter2» --api-key «k3yk3yk3y»; mysql -u me -p«tiger99»; curl -u me:«lion77» x",
	"fish":                 "set -gx NPM_TOKEN «abcd1234efgh»",
	"private key":          "-----BEGIN OPENSSH PRIVATE" + " KEY-----\r\n«" + body + body + "»\r\n«Zm9v==»\r\n-----END OPENSSH PRIVATE KEY-----\r\nnext",
	"private key, cut":     "-----BEGIN RSA PRIVATE" + " KEY-----\r\n«" + body + "»\r\n$ ls",
	"colours":              "ghp" + "_«Q7rT2mKz9»\x1b[1m«L»\x1b[m\x1b[K«pW4vB8nYc3HsD6fJg1Ue5AoZi0»",
	"readline's wrap":      strings.Repeat("-", 74) + "ghp" + "_«Q7» \r«" + body[2:] + "»",
	"a hard wrap":          strings.Repeat("-", 74) + "ghp" + "_«Q7»\r\n«" + body[2:] + "»",
	"a name after a wrap":  "/home/«alice»\r\n" + strings.Repeat("a", 80) + "\r\n«alice»",
	"rubbed out":           "PASSWORD=«hunter2»" + strings.Repeat("\b\x1b[K", 16) + "ls",
	"a suggestion":         "e\x1b[2mxport TOKEN=«abc123xyz»\x1b[m\r\x1b[Ccho\x1b[K",
	"end-of-line mark":     "PASSWORD=«hunter2»\x1b[7m%\x1b[m" + strings.Repeat(" ", 79) + "\r \r",
	"environment":          mark("EnvSingleEntry;EDITOR;«vim»;"+nonce) + mark(`EnvSingleEntry;DB_PASS;«a\x3bb;9zq»;`+nonce) + "vim",
	"environment, shown":   "«sw0rdfish»\r\n" + mark("EnvSingleEntry;PGPASSWORD;«sw0rdfish»;"+nonce),
	"environment as json":  mark(`EnvJson;{"A":"«C:\x5c\x5cb\x3b»","API_KEY":"«k3yk3yk3y»","B":null};`+nonce) + "«k3yk3yk3y»",
	"environment, cut off": "\x1b]633;EnvJson;{\"A\":\"«b»\"«,\"PASSWORD\":\"hunt»",
	"clipboard":            "\x1b]52;c;«aHVudGVyMg»==\a\x1b]1337;SetUserVar=WEZTERM_USER=«YWxpY2U»=\a",
	"home":                 "«alice» owns it, not malice\r\n" + mark("P;Cwd=/home/«alice»/src") + "«Alice»-notes",
	"windows":              mark(`P;Cwd=C:\x5cUsers\x5c«Jo» «Bloggs»\x5csrc`) + `PS C:\Users\«Jo» «Bloggs»> dir C:\Users\Public`,
	"wsl":                  "/mnt/c/Users/«alice»/x",
	"osc 7":                "\x1b]7;file://«larch.lan»/Users/«alice»\x1b\\«larch»",
	"title":                "\x1b]0;«alice»@«larch»: ~\a\x1b]2;npm i left@latest\a«larch» latest",
	"prompt":               mark("A") + "┌ \x1b[32m«alice»\x1b[m@«larch» " + mark("B") + mark(`P;Prompt=\x1b[32m«alice»\x1b[m`),
	"prompt with no marks": "(venv) [«alice»@«larch» src]$ git clone git@github.com:a/b\r\n",
	"ordinary names":       mark("P;Cwd=/home/«dev»") + mark("A") + "«dev»@«server»" + mark("B") + " npm run dev >/dev/null; server",
	"a name half typed":    mark("P;Cwd=/home/«ann»") + "ann\x1b[2mual\x1b[m\b\b\b\x1b[Kotate",
	"a name like a mark":   mark("P;Cwd=/home/«cwd»"),
	"ordinary text": "Unexpected token: identifier\r\nPassword: \r\ntoken = lexer.next()\r\nPASSWORD=$SECRET max_tokens=100000 sort_key=created\r\n" +
		"--token TOKEN  task-0123456789abcdef0123456789 https://example.com/home/index http://localhost:80/@me /root OLDPWD=/a\r\n" +
		"left-pad@1.3.0 4f6c1d0e9b7a3c5d2e8f4f6c1d0e9b7a3c5d2e8f password: authentication failed\r\n",
}

func TestRemovals(t *testing.T) {
	for name, text := range removals {
		t.Run(name, func(t *testing.T) {
			before, want := expand(text)
			whole, _, summary := streams(t, recording(before), redact.Known{})
			split, _, _ := streams(t, recording(strings.Split(before, "")...), redact.Known{})
			if whole != want || split != want {
				t.Errorf("got   %q\nsplit %q\nwant  %q", whole, split, want)
			}
			if (len(summary) == 0) != (before == want) {
				t.Errorf("the summary is %q", summary)
			}
			if again, _, summary := streams(t, recording(want), redact.Known{}); again != want || len(summary) > 0 {
				t.Errorf("a second redaction removed %s: %q", summary, again)
			}
		})
	}
}

func TestEncodings(t *testing.T) {
	const password = "t;ger/Lily9"
	b64 := base64.StdEncoding.EncodeToString
	out, _, _ := streams(t, recording(
		mark(`EnvSingleEntry;DB_PASSWORD;t\x3bger/Lily9;`+nonce), mark(`E;echo t\x3bger/Lily9;`+nonce),
		"\x1b]133;C;cmdline_url=echo%20t%3Bger%2FLily9\a", `t\;ger/Lily9 `, b64([]byte("u:"+password)), fmt.Sprintf(" %x", password),
	), redact.Known{})
	for _, want := range []string{`E;echo x\x78xxxxxxxxx;` + nonce, "echo%20x%78xxx%78xxxxx", `x\xxxxxxxxxx `} {
		if !strings.Contains(out, want) {
			t.Errorf("%q lacks %q", out, want)
		}
	}
	for _, leak := range []string{"Lily", b64([]byte(password[1:7])), fmt.Sprintf("%x", "Lily")} {
		if strings.Contains(out, leak) {
			t.Errorf("%q holds %q", out, leak)
		}
	}
}

func TestWidthsAreKept(t *testing.T) {
	out, _, _ := streams(t, recording("/home/zoe\u0308é太郎/src"), redact.Known{})
	if want := "/home/xxx\u034f×ｘｘ/src"; out != want {
		t.Errorf("got %q, want %q", out, want)
	}
}

func TestKeys(t *testing.T) {
	for name, c := range map[string]struct{ prompt, keys string }{
		"typed":           {"$ ", "echo ghp" + "_«" + body + "»\r"},
		"pasted":          {"$ ", "\x1b[200~PASSWORD=«hunter2»\x1b[201~\r"},
		"corrected":       {"$ ", "PASSWORD=«hunx»\x7f«ter2»\r"},
		"out of order":    {"$ ", "«hunter2»\x01PASSWORD=\r"},
		"password prompt": {"[sudo] password for root: ", "«a»\x7f«open» «sesame»\rls\r"},
		"a shell prompt":  {mark("A") + "~/secret:" + mark("B"), "ls\r"},
	} {
		before, want := expand(c.keys)
		pieces := []string{c.prompt}
		for _, key := range before {
			pieces = append(pieces, "<"+string(key))
			if key == '\r' {
				pieces = append(pieces, "\r\n$ ")
			}
		}
		if _, in, _ := streams(t, recording(pieces...), redact.Known{}); in != want {
			t.Errorf("%s: got %q, want %q", name, in, want)
		}
	}
}

func TestKnownHeaderAndNotes(t *testing.T) {
	meta := &cast.Meta{Home: "/srv/people/ab", Nonce: nonce, Truth: []cast.Truth{
		{Step: 1, Run: "echo sw0rdfish", Expect: cast.Expect{Output: new("sw0rdfish"), Contains: []string{"larch"}}},
	}}
	rec := cast.New(cast.Header{Size: cast.DefaultSize, Meta: meta}, []cast.Event{
		{Code: cast.Answer, Data: []byte(`{"output":"a\nalice","exit":0}`)},
		{Code: cast.Stop, Data: []byte("stuck in /srv/people/ab")},
	})
	redacted, summary, err := redact.Recording(rec, redact.Known{User: "alice", Host: "larch.lan", Home: "/srv/people/ab", Env: []string{"MY_TOKEN=sw0rdfish", "OTHER_TOKEN=" + token}})
	var file bytes.Buffer
	if err != nil || redacted.Encode(&file) != nil {
		t.Fatal(err)
	}
	for _, leak := range []string{"alice", "larch", "people", "sw0rdfish"} {
		if strings.Contains(file.String(), leak) {
			t.Errorf("%q is in %s", leak, &file)
		}
	}
	if got, want := summary.String(), "1 token, 1 home folder, 1 user name, 1 host name"; got != want {
		t.Errorf("summary %q, want %q", got, want)
	}
	if meta.Truth[0].Contains[0] != "larch" || redacted.Nonce() != nonce {
		t.Error("the source's header was changed, or the nonce was lost")
	}
}

// Secrets that lie across the edges of the windows, and a name that is learnt at the very end.
func TestLongRecording(t *testing.T) {
	unit, want := expand("«alice» annotate " + mark(`EnvSingleEntry;A;«`+strings.Repeat("v", 900)+"»;"+nonce) + "ghp" + "_«" + body + "»\r\n")
	long, wantLong := expand(mark("EnvSingleEntry;B;«" + strings.Repeat("v", 900<<10) + "»;" + nonce))
	end, wantEnd := expand("/home/«alice» /home/«ann»")
	text := strings.Repeat(unit, 1500) + long + strings.Repeat(unit, 500) + end
	var pieces []string
	for ; len(text) > 1021; text = text[1021:] {
		pieces = append(pieces, text[:1021])
	}
	out, _, summary := streams(t, recording(append(pieces, text)...), redact.Known{})
	if out != strings.Repeat(want, 1500)+wantLong+strings.Repeat(want, 500)+wantEnd {
		t.Error("the long recording is not redacted as its parts are")
	}
	if got, want := summary.String(), "2 environment values, 1 token, 2 user names"; got != want {
		t.Errorf("summary %q, want %q", got, want)
	}
}

func TestAnyStreamKeepsItsShape(t *testing.T) {
	pieces := []string{"\x1b[", "\x1b]", "633;", "EnvJson;", `{"a":`, "E;", "\a", "\x1b\\", `\x`, "%", "3", "@", "P", "K", "H", "\r", "\n", "\b", "\t",
		"本", "\u0301", "\xff", "\xe6", "password=", "/home/", "alice", token, "://", ":", `"`, ";", " ", "<\x7f", "<\x1bO", "<a", "<\r", mark("C"), mark("D;0")}
	rapid.Check(t, func(t *rapid.T) {
		rec := recording(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 120).Draw(t, "pieces")...)
		rec.Size = cast.Size{Cols: rapid.IntRange(1, 30).Draw(t, "cols"), Rows: rapid.IntRange(1, 4).Draw(t, "rows")}
		streams(t, rec, redact.Known{})
	})
}

func answers(t *testing.T, rec *cast.Recording) (list []string) {
	got, err := replayer.Reference.Parse(t.Context(), rec)
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range got {
		list = append(list, fmt.Sprintf("%q %q %s %d-%d", a.Command.Command, a.Output, a.Status, a.Start, a.End))
	}
	return list
}

func sameAnswers(t *testing.T, before, after *cast.Recording, secrets ...string) {
	t.Helper()
	want := answers(t, before)
	for i := range want {
		for _, secret := range secrets {
			want[i] = strings.ReplaceAll(want[i], secret, strings.Repeat("x", len(secret)))
		}
	}
	if got := answers(t, after); len(got) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("answers are %q, want %q", got, want)
	}
}

func BenchmarkRecording(b *testing.B) {
	chunk := strings.Repeat("\x1b[32mok\x1b[m  compiling /home/alice/src/lexer/token.go: 42% of 1200 files\r\n", 56)
	pieces := make([]string, 2048)
	for i := range pieces {
		pieces[i] = chunk
	}
	rec := recording(pieces...)
	b.SetBytes(int64(len(chunk) * len(pieces)))
	for b.Loop() {
		redacted, _, _ := redact.Recording(rec, redact.Known{})
		for range redacted.Events {
		}
	}
}

func ExampleRecording() {
	rec := cast.New(cast.Header{Size: cast.DefaultSize}, []cast.Event{
		{Code: cast.Output, Data: []byte("alice@larch:~$ psql postgres://app:hun")},
		{Code: cast.Output, Data: []byte("ter2@db/shop")},
	})
	redacted, summary, _ := redact.Recording(rec, redact.Known{})
	for e := range redacted.Events {
		fmt.Printf("%s", e.Data)
	}
	fmt.Printf("\nremoved %s\n", summary)
	// Output:
	// xxxxx@xxxxx:~$ psql postgres://app:xxxxxxx@db/shop
	// removed 1 password, 1 user name, 1 host name
}
