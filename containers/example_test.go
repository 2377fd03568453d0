package containers_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/shellac-harness/shellac/containers"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/scenarios"
)

// The definitions of a job's cell say what its image has to hold.
func ExamplePackages_Add() {
	catalog := scenarios.NewCatalog()
	zsh, _ := catalog.Shells.Get("zsh")
	ours, _ := catalog.Integrations.Get("shellac")
	starship, _ := catalog.Themes.Get("starship")
	cell, _ := catalog.NewCell(zsh, ours, []*scenarios.Theme{starship})

	packages := containers.Packages{}
	packages.Add(recorder.Job{Cell: cell})
	fmt.Println(slices.Sorted(maps.Keys(packages)))
	// Output: [apt:zsh conda:starship]
}
