package cast_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/shellac-harness/shellac/cast"
)

func ExampleNewReader() {
	r, err := cast.NewReader("demo.cast", strings.NewReader(`{"version":3,"term":{"cols":80,"rows":24}}
[0.5,"i","ls\r"]
[0.25,"o","notes.txt\r\n"]`))
	if err != nil {
		log.Fatal(err)
	}
	for e, err := range r.Events() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v %c %q\n", e.Time, e.Code, e.Data)
	}
	// Output:
	// 500ms i "ls\r"
	// 750ms o "notes.txt\r\n"
}

func ExampleRecording_Encode() {
	rec := cast.New(cast.Header{Size: cast.DefaultSize}, []cast.Event{{Time: time.Second, Code: cast.Output, Data: []byte("hi\r\n")}})
	if err := rec.Encode(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"version":3,"term":{"cols":80,"rows":24,"type":"xterm-256color"}}
	// [1,"o","hi\r\n"]
}
