package parser_test

import (
	"fmt"
	"io"

	"github.com/shellac-harness/shellac/parser"
)

const prompt = "\x1b]633;A\a$ \x1b]633;B\a"

func Example() {
	p := parser.New(parser.Options{OnEnd: func(c parser.Command) {
		if c.Exit == nil {
			fmt.Printf("%q: %s\n", c.Command, c.Status)
		} else {
			fmt.Printf("%q: %q, exit %d\n", c.Command, c.Output, *c.Exit)
		}
	}})
	defer p.Close()
	_, _ = io.WriteString(p, prompt+"junk^C\r\n\x1b]633;E;\a\x1b]633;C\a\x1b]633;D\a")
	_, _ = io.WriteString(p, prompt+"make\r\n\x1b]633;E;make\a\x1b]633;C\a10%\r\x1b[31mfailed\x1b[m\r\n\x1b]633;D;2\a")
	// Output:
	// "junk": not-run
	// "make": "failed\n", exit 2
}

func ExampleOptions_limit() {
	p := parser.New(parser.Options{MaxLines: 4, OnEnd: func(c parser.Command) { fmt.Printf("%q and %d more bytes\n", c.Output, c.Omitted) }})
	defer p.Close()
	_, _ = io.WriteString(p, prompt+"seq 9\r\n\x1b]633;C\a")
	for i := range 9 {
		fmt.Fprintf(p, "%d\r\n", i+1)
	}
	_, _ = io.WriteString(p, "\x1b]633;D;0\a")
	// Output: "1\n2\n8\n9\n" and 10 more bytes
}

func ExampleOptions_streaming() {
	p := parser.New(parser.Options{
		Nonce: "secret",
		OnStart: func(c parser.Command) {
			fmt.Printf("%s starts at byte %d; trusted: %v\n", c.Command, c.Start, c.Trusted)
		},
		OnOutput: func(text string) { fmt.Print(text) },
		OnEnd:    func(c parser.Command) { fmt.Println(c.Status) },
	})
	defer p.Close()
	_, _ = io.WriteString(p, prompt+"tail -f log\r\n\x1b]633;E;tail -f log;secret\a\x1b]633;C\aone\r\ntwo\r\n")
	// Output:
	// tail -f log starts at byte 58; trusted: true
	// one
	// two
	// unfinished
}
