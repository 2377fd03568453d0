package scenarios_test

import (
	"fmt"
	"log"

	"github.com/shellac-harness/shellac/scenarios"
)

func Example() {
	catalog := scenarios.NewCatalog()
	scenario, err := catalog.ParseScenario("status.yaml", []byte(`
steps:
  - run: sh -c 'exit 7'
    expect: {exit: 7}
  - run: {default: 'echo $?', fish: echo $status}
    expect: {output: 7, exit: 0}
`))
	if err != nil {
		log.Fatal(err)
	}
	fish, err := catalog.Shells.Get("fish4")
	if err != nil {
		log.Fatal(err)
	}
	for _, truth := range scenario.Plan(fish, 0).Truth() {
		fmt.Printf("step %d: %s exits %d\n", truth.Step, truth.Run, *truth.Exit)
	}
	// Output:
	// step 1: sh -c 'exit 7' exits 7
	// step 2: echo $status exits 0
}

func ExampleCatalog_ParseScenario() {
	_, err := scenarios.NewCatalog().ParseScenario("smoke.yaml", []byte(`steps:
  - run: echo a
    expct: {output: a}
`))
	fmt.Println(err)
	// Output: smoke.yaml:3: unknown key "expct" (did you mean "expect"?)
}
