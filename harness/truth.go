package harness

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/parser/vt"
	"github.com/shellac-harness/shellac/scenarios"
)

// withTruth returns rec with a scenario's truth in place of any that it had.
func withTruth(rec *cast.Recording, name string) (*cast.Recording, error) {
	settings, err := LoadSettings()
	if err != nil {
		return nil, err
	}
	catalog, err := settings.Catalog()
	if err != nil {
		return nil, err
	}
	suite, err := catalog.Scenarios(name)
	if err != nil {
		return nil, err
	} else if len(suite) != 1 {
		return nil, fmt.Errorf("--truth %s holds %d scenarios: name one", name, len(suite))
	}
	meta := *rec.Meta
	meta.Scenario, meta.Versions = suite[0].Name, nil
	if meta.Truth, err = truthFor(catalog, suite[0], meta.Shell); err != nil {
		return nil, fmt.Errorf("--truth %s: %w", name, err)
	}
	if meta.Home == "" && slices.ContainsFunc(meta.Truth, func(t cast.Truth) bool { return t.Cwd != "" }) {
		meta.Home = firstFolder(rec)
	}
	return &cast.Recording{Header: cast.Header{Size: rec.Size, Meta: &meta}, Events: func(yield func(cast.Event, error) bool) {
		for e, err := range rec.Events {
			// Step boundaries belong to the truth that the recording was made with.
			if (err != nil || strings.Contains("oirmx", string(e.Code))) && !yield(e, err) {
				return
			}
		}
	}}, nil
}

// truthFor returns a scenario's truth in a shell or, for one that is not known,
// the truth that all shells share.
func truthFor(catalog *scenarios.Catalog, s *scenarios.Scenario, name string) (truth []cast.Truth, _ error) {
	names := []string{name}
	if _, err := catalog.Shells.Get(name); err != nil {
		names = append(scenarios.DefaultShells(), s.Shells...)
	}
	for _, name := range names {
		shell, err := catalog.Shells.Get(name)
		if err != nil || !s.Fits(shell) {
			continue
		}
		own := s.Plan(shell, scenarios.DefaultTimeout).Truth()
		if truth != nil && !reflect.DeepEqual(own, truth) {
			return nil, errors.New("it differs by shell, and the evidence does not name one: say which with --shell")
		}
		truth = own
	}
	if len(truth) == 0 {
		return nil, fmt.Errorf("it runs no command in the shell %s (--shell names another)", name)
	}
	return truth, nil
}

// firstFolder returns where the shell started, which a scenario calls the home.
func firstFolder(rec *cast.Recording) (folder string) {
	var tokens vt.Tokenizer
	for e, err := range rec.Events {
		if err != nil || folder != "" {
			break
		} else if e.Code == cast.Output {
			tokens.Feed(e.Data, func(t vt.Token) {
				if t.Kind == vt.OSC && folder == "" {
					folder, _ = parser.ParseCwd(t.Data)
				}
			})
		}
	}
	return folder
}
