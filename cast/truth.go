package cast

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// Truth states what one submitted command really did.
type Truth struct {
	// Step counts the scenario's steps from 1.
	Step int `json:"step"`
	// Run is the text that was submitted.
	Run string `json:"run"`
	// Offset is where its prompt starts, in a recording that is [Meta.Exact].
	Offset int64 `json:"offset,omitempty"`
	Expect
}

// Expect holds the facts that a scenario states about a command. A field that
// is left out is not judged.
type Expect struct {
	// Output is the whole output, but for one final newline.
	Output *string `json:"output,omitempty"`
	// Contains lists pieces of the output.
	Contains []string `json:"contains,omitempty"`
	// Matches is a regular expression that is found in the output.
	Matches string `json:"matches,omitempty"`
	Exit    *int   `json:"exit,omitempty"`
	// Ran is false for a line that the shell never ran.
	Ran *bool `json:"ran,omitempty"`
	// Status is "unknown" for a shell that dies, and "unfinished" for a
	// command that is left running.
	Status string `json:"status,omitempty"`
	// Cwd is where the command started, relative to the home.
	Cwd string `json:"cwd,omitempty"`
	// Creates and Absent list files that exist, and do not, after the command.
	Creates []string `json:"creates,omitempty"`
	Absent  []string `json:"absent,omitempty"`
}

// Runs reports whether the shell ran the command.
func (e Expect) Runs() bool { return e.Ran == nil || *e.Ran }

// StatesARun reports whether something is stated that only a command that ran can show.
func (e Expect) StatesARun() bool {
	return e.Runs() && (e.Ran != nil || e.Exit != nil || e.StatesOutput() || len(e.Creates) > 0 || e.Status != "")
}

// Ends reports whether the command ran and the shell came back from it.
func (e Expect) Ends() bool { return e.Runs() && (e.Status == "" || e.Status == "finished") }

// Folder returns Cwd as a full path, given the home that it is relative to.
func (e Expect) Folder(home string) string {
	if path.IsAbs(e.Cwd) {
		return path.Clean(e.Cwd)
	}
	return path.Join(home, strings.TrimPrefix(e.Cwd, "~"))
}

// StatesOutput reports whether anything is stated about the output.
func (e Expect) StatesOutput() bool {
	return e.Output != nil || len(e.Contains) > 0 || e.Matches != ""
}

// CheckOutput says how output differs from what is stated, or returns nil.
func (e Expect) CheckOutput(output string) error {
	output = strings.TrimSuffix(output, "\n")
	if e.Output != nil {
		// The stated text may itself end in the newline that was just dropped.
		if want := *e.Output; output != want && output+"\n" != want {
			return fmt.Errorf("output is %s, want %s", excerpt(output, want), excerpt(want, output))
		}
	}
	for _, piece := range e.Contains {
		if !strings.Contains(output+"\n", piece) {
			return fmt.Errorf("output is %s, which does not contain %s", Quote(output), Quote(piece))
		}
	}
	if e.Matches != "" {
		re, err := regexp.Compile(e.Matches)
		if err != nil {
			return err
		}
		if !re.MatchString(output) && !re.MatchString(output+"\n") {
			return fmt.Errorf("output is %s, which does not match %s", Quote(output), Quote(e.Matches))
		}
	}
	return nil
}

const excerptBytes = 160

// Quote returns recorded text as a short, printable, quoted string.
func Quote(text string) string {
	if len(text) > excerptBytes {
		return fmt.Sprintf("%q… (%d bytes)", strings.ToValidUTF8(text[:excerptBytes], ""), len(text))
	}
	return fmt.Sprintf("%q", text)
}

// excerpt quotes text from shortly before the place where it departs from other.
func excerpt(text, other string) string {
	same := 0
	for same < len(text) && same < len(other) && text[same] == other[same] {
		same++
	}
	if same < excerptBytes/2 {
		return Quote(text)
	}
	return "…" + Quote(strings.ToValidUTF8(text[same-excerptBytes/4:], ""))
}
