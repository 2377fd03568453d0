package main

import (
	"context"
	"sync"

	"github.com/shellac-harness/shellac/containers"
)

// engineReady builds the tests' image, or says why there can be none.
var engineReady = sync.OnceValue(func() error {
	engine, err := containers.Connect(context.Background())
	if err != nil {
		return err
	}
	defer engine.Close()
	_, err = engine.Build(context.Background(), "", containers.Packages{"apt:bash": true, "apt:zsh": true, "conda:starship": true})
	return err
})
