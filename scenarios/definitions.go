package scenarios

import (
	"cmp"
	"reflect"

	"gopkg.in/yaml.v3"

	"github.com/shellac-harness/shellac/scenarios/strict"
)

// Definition is what shells, themes and integrations have in common.
type Definition struct {
	// Name defaults to the file's name.
	Name  string `yaml:"name"`
	About string `yaml:"about"`
	// OptIn keeps it out of `all`.
	OptIn bool `yaml:"opt_in"`
	// Needs names what must be installed. A template gets the path of the need
	// x as {{.x}}.
	Needs map[string]Need `yaml:"needs"`

	// File is where it was read from: empty for a built-in one.
	File string `yaml:"-"`
}

// Common returns the definition itself, from whatever embeds it.
func (d *Definition) Common() *Definition { return d }

// Setup is what one definition adds to a shell's start. Every value is a Go
// template.
type Setup struct {
	// RC holds lines for the shell's start-up file.
	RC string `yaml:"rc"`
	// Env sets variables. One that comes out empty is unset.
	Env map[string]string `yaml:"env"`
	// Files go into the scratch home or, for an integration, into {{.dir}}.
	Files map[string]string `yaml:"files"`
	// Args are added to the shell's arguments or, for an integration, replace
	// them. One that comes out empty is dropped.
	Args List `yaml:"args"`
	// Since is the first major version of the shell that it is for.
	Since int `yaml:"since"`
	// Bypass is for a theme whose RC may end the start-up file. It goes after the
	// scenario's and the integration's lines, and ahead of the other themes',
	// which then need not load.
	Bypass bool `yaml:"bypass"`
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *Setup) UnmarshalYAML(node *yaml.Node) error {
	type setup Setup
	if err := strict.Decode(node, (*setup)(s)); err != nil {
		return err
	}
	if err := checkEnv(node, s.Env); err != nil {
		return err
	}
	return checkFiles(node, s.Files)
}

// Shell says how to start a shell and talk to it. Its program is the need
// named "shell".
type Shell struct {
	Definition `yaml:",inline"`
	// Like names a built-in shell that gives every key that this one leaves out.
	Like string `yaml:"like"`
	// Family is the key under which scenarios, themes and integrations give
	// their text for it. It defaults to the name.
	Family string `yaml:"family"`
	// RCFile is the template of the start-up file's path.
	RCFile string `yaml:"rc_file"`
	// StartUp lists patterns for the files that it reads of a person's own, in order.
	// Each starts with ~ or with a variable, as in ${ZDOTDIR:-~}/.zshrc.
	StartUp List `yaml:"start_up"`
	// Setup gives a scratch home a short prompt that says nothing of the machine.
	// Its arguments and variables also apply in a person's own home.
	Setup Setup `yaml:"setup"`
	// Quote is how it quotes a string: posix, fish, pwsh or nu.
	Quote string `yaml:"quote"`
	// Status is an expression for the last command's exit code.
	Status string `yaml:"status"`
	// AddLine holds the keys that start a new line without submitting, for a
	// shell that has no bracketed paste.
	AddLine string `yaml:"add_line"`
	// BindAddLine binds those keys. It ends the start-up file, since an earlier
	// line may drop every binding.
	BindAddLine string `yaml:"bind_add_line"`
}

// ShellNeed is the name of the need that is a shell's program.
const ShellNeed = "shell"

func (s *Shell) inherit(like *Shell) {
	if s.Needs == nil {
		s.Needs = like.Needs
	}
	if s.StartUp == nil {
		s.StartUp = like.StartUp
	}
	if reflect.ValueOf(s.Setup).IsZero() {
		s.Setup = like.Setup
	}
	s.Family, s.RCFile = cmp.Or(s.Family, like.Family), cmp.Or(s.RCFile, like.RCFile)
	s.Quote, s.Status, s.AddLine = cmp.Or(s.Quote, like.Quote), cmp.Or(s.Status, like.Status), cmp.Or(s.AddLine, like.AddLine)
	s.BindAddLine = cmp.Or(s.BindAddLine, like.BindAddLine)
}

// Theme is start-up files and tools on top of a shell.
type Theme struct {
	Definition `yaml:",inline"`
	// Stack names themes that are loaded first.
	Stack List `yaml:"stack"`
	// Login starts the shell as a login shell.
	Login bool `yaml:"login"`
	// Shells holds its setup in each shell that it is for.
	Shells ByShell[Setup] `yaml:"shells"`
	// Loaded is a command that exits 0 only where the theme has really loaded.
	Loaded ByShell[string] `yaml:"loaded"`
}

// Integration is what makes a shell emit marks.
type Integration struct {
	Definition `yaml:",inline"`
	// Like names a built-in integration whose needs this one has, if it states none.
	Like string `yaml:"like"`
	// Shells holds its setup in each shell that it is for.
	Shells ByShell[Setup] `yaml:"shells"`
}

// Need is a program, file or folder that is found at run time.
type Need struct {
	// Env names variables that give its path. The first that is set wins.
	Env List `yaml:"env"`
	// Program lists names to look up on PATH.
	Program List `yaml:"program"`
	// Path lists places: absolute, under ~, beside the YAML file (./x), or under
	// the parent of any folder on PATH (share/x).
	Path List `yaml:"path"`
	// Within, if given, lists paths of which the need is the first that exists
	// under the find or one of its parents.
	Within  List    `yaml:"within"`
	Version Version `yaml:"version"`

	// Apt, Conda and Npm name the package that puts it in an image. Without
	// one, a container gets a copy of the host's.
	Apt   string `yaml:"apt"`
	Conda string `yaml:"conda"`
	Npm   string `yaml:"npm"`
	// Hint says how to get it.
	Hint string `yaml:"hint"`

	// Found, if set, is the answer: nothing is looked up.
	Found *Found `yaml:"-"`
}

// Found is a need as it is installed.
type Found struct {
	Path, Version string
}

// Version says how to learn a need's version. With neither Args nor Match, it
// is a digest of File or, without that, of the need itself.
type Version struct {
	// Args make the program print its version.
	Args List `yaml:"args"`
	// File holds the version, in the need's folder or one of its parents.
	File string `yaml:"file"`
	// Match finds the version in that text: its first group, if it has one.
	Match string `yaml:"match"`
	// Prefix, if given, is what the version must start with.
	Prefix string `yaml:"prefix"`
}
