// Package scenarios defines what Shellac types and where: scenarios, shells,
// themes and integrations, built in or read from a user's YAML files, and
// Shellac's own integration scripts.
package scenarios

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellac-harness/shellac/scenarios/strict"
)

//go:embed builtin shells themes integrations scripts
var embedded embed.FS

// The names that the code itself relies on.
const (
	Ours   = "shellac" // the integration that is our scripts
	Native = "native"  // the integration that is a shell's own marks
	None   = "none"    // no integration
	Plain  = "plain"   // no theme
)

// DefaultShells are the shells of a run that names none.
func DefaultShells() []string { return []string{"bash", "zsh", "fish", "pwsh"} }

// Catalog holds the built-in definitions, and those that a user has added. It
// reads each on first use, and is not safe for concurrent use.
type Catalog struct {
	Shells       Shelf[Shell, *Shell]
	Themes       Shelf[Theme, *Theme]
	Integrations Shelf[Integration, *Integration]
}

// NewCatalog returns a catalog of the built-in definitions.
func NewCatalog() *Catalog {
	c := &Catalog{}
	c.Shells = Shelf[Shell, *Shell]{kind: "shell", decode: c.decodeShell}
	c.Themes = Shelf[Theme, *Theme]{kind: "theme", decode: c.decodeTheme}
	c.Integrations = Shelf[Integration, *Integration]{kind: "integration", decode: c.decodeIntegration}
	return c
}

// Defined is a pointer to a [Shell], a [Theme] or an [Integration].
type Defined[T any] interface {
	*T
	Common() *Definition
}

// Shelf holds the definitions of one kind.
type Shelf[T any, P Defined[T]] struct {
	kind   string
	decode func(file string, data []byte, into P) error
	// added holds the user's definitions, which hide built-in ones of their name.
	added    []P
	builtins map[string]P
}

// Get returns the definition with a name or, given a YAML file's path, adds
// that file's definition and returns it.
func (s *Shelf[T, P]) Get(name string) (P, error) {
	if !isYAML(name) {
		if i := slices.IndexFunc(s.added, func(d P) bool { return d.Common().Name == name }); i >= 0 {
			return s.added[i], nil
		}
		return s.builtin(name)
	}
	data, err := strict.ReadFile(name)
	if err != nil {
		return nil, err
	}
	d, err := s.parse(name, data)
	if err != nil {
		return nil, err
	}
	d.Common().File, err = filepath.Abs(name)
	s.added = slices.Insert(s.added, 0, d)
	return d, err
}

// Names lists every definition's name.
func (s *Shelf[T, P]) Names() []string {
	var names []string
	files, _ := fs.Glob(embedded, s.kind+"s/*.yaml")
	for _, file := range files {
		names = append(names, stem(file))
	}
	for _, d := range s.added {
		names = append(names, d.Common().Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *Shelf[T, P]) builtin(name string) (P, error) {
	if d, ok := s.builtins[name]; ok {
		return d, nil
	}
	file := s.kind + "s/" + name + ".yaml"
	data, err := embedded.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("unknown %s %q%s", s.kind, name,
			cmp.Or(strict.Suggest(name, s.Names()), " (`shellac list` shows them; a YAML file's path adds one)"))
	}
	d, err := s.parse(file, data)
	if err != nil {
		return nil, err
	}
	if s.builtins == nil {
		s.builtins = map[string]P{}
	}
	s.builtins[name] = d
	return d, nil
}

func (s *Shelf[T, P]) parse(file string, data []byte) (P, error) {
	d := P(new(T))
	d.Common().Name = stem(file)
	if err := s.decode(file, data, d); err != nil {
		return nil, err
	}
	if problem := nameProblem(d.Common().Name); problem != "" {
		return nil, fmt.Errorf("%s: %s", file, problem)
	}
	return d, nil
}

func (c *Catalog) decodeShell(file string, data []byte, shell *Shell) error {
	if err := strict.Unmarshal(file, data, shell); err != nil {
		return err
	}
	if shell.Like != "" {
		like, err := c.Shells.builtin(shell.Like)
		if err != nil {
			return fmt.Errorf("%s: `like`: %w", file, err)
		}
		shell.inherit(like)
	}
	shell.Family, shell.Quote = cmp.Or(shell.Family, shell.Name), cmp.Or(shell.Quote, "posix")
	if _, ok := shell.Needs[ShellNeed]; !ok {
		return fmt.Errorf("%s: a shell needs a program: add `needs: {shell: {program: NAME}}`", file)
	}
	if !slices.Contains(quoteStyles, shell.Quote) {
		return fmt.Errorf("%s: unknown way to quote %q%s", file, shell.Quote, strict.Suggest(shell.Quote, quoteStyles))
	}
	return nil
}

func (c *Catalog) decodeTheme(file string, data []byte, theme *Theme) error {
	if err := strict.Unmarshal(file, data, theme); err != nil {
		return err
	}
	for _, name := range theme.Stack {
		if _, err := c.Themes.builtin(name); err != nil {
			return fmt.Errorf("%s: `stack`: %w", file, err)
		}
	}
	if len(theme.Shells.Values) == 0 && len(theme.Stack) == 0 {
		return fmt.Errorf("%s: a theme needs `shells`, such as `shells: {zsh: {rc: ...}}`", file)
	}
	return inFile(file, errors.Join(c.checkShellNames(theme.Shells.keys()), c.checkShellNames(theme.Loaded.keys())))
}

func (c *Catalog) decodeIntegration(file string, data []byte, integration *Integration) error {
	if err := strict.Unmarshal(file, data, integration); err != nil {
		return err
	}
	if integration.Like != "" && integration.Needs == nil {
		like, err := c.Integrations.builtin(integration.Like)
		if err != nil {
			return fmt.Errorf("%s: `like`: %w", file, err)
		}
		integration.Needs = like.Needs
	}
	if len(integration.Shells.Values) == 0 {
		return fmt.Errorf("%s: an integration needs `shells`, such as `shells: {bash: {rc: ...}}`", file)
	}
	return inFile(file, c.checkShellNames(integration.Shells.keys()))
}

// checkShellNames catches a misspelt shell, which would silently match nothing.
func (c *Catalog) checkShellNames(names []string, line int) error {
	if len(names) == 0 {
		return nil
	}
	known := c.Shells.Names()
	for _, shell := range c.Shells.added {
		known = append(known, shell.Family)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return &strict.Error{Line: line, Text: fmt.Sprintf("unknown shell %q%s", name, strict.Suggest(name, known))}
		}
	}
	return nil
}

// inFile names the file in the first mistake that err holds.
func inFile(file string, err error) error {
	if placed, ok := errors.AsType[*strict.Error](err); ok {
		placed.File = file
		return placed
	}
	return err
}

func isYAML(name string) bool {
	ext := strings.ToLower(filepath.Ext(name))
	return ext == ".yaml" || ext == ".yml"
}

func stem(file string) string {
	return strings.TrimSuffix(path.Base(filepath.ToSlash(file)), filepath.Ext(file))
}
