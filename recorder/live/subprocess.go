package live

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/shellac-harness/shellac/parser"
	"github.com/shellac-harness/shellac/recorder/terminal"
)

// runSubprocess has a shell of its own run one command. Its exit status is
// the command's. The marks that the parser needs are given to it directly.
func (s *Shell) runSubprocess(ctx context.Context, text string) (answer Answer) {
	defer func() { answer.Subprocess = true }()
	cwdFile := filepath.Join(s.launch.Scratch.Path, "cwd")
	command := s.launch.Command
	command.Dir, command.Argv = s.Cwd(), append(command.Argv[:1:1], s.subprocessArgs(text, cwdFile)...)
	command.Env = s.launch.Unintegrated
	nonce := rand.Text()
	p, err := newPane(command, nonce, s.opts, s.input)
	if err != nil {
		return notRun(err.Error())
	}
	defer p.Close()
	s.update(p, "")
	mark := func(body string) {
		// CAN ends any sequence that the command left open.
		fmt.Fprintf(p.parser, "\x18\x1b]633;P;%s=%s\a\x1b]633;%s\a", parser.NonceKey, nonce, body)
	}
	p.submit()
	mark("E;" + parser.Escape(text) + ";" + nonce + "\a\x1b]633;C")
	stopped := p.follow(ctx, func(terminal.State) bool { return false })
	status, _ := p.Exited()
	mark(fmt.Sprint("D;", status))

	cwd, _ := os.ReadFile(cwdFile)
	s.update(nil, strings.TrimSuffix(string(cwd), "\n"))
	if answer = join(p.answers); stopped != nil {
		answer = answer.because(parser.Unfinished, stopped.Error())
	} else if s.fallback != nil {
		answer.Note = s.fallback.Error()
	}
	answer.Cwd = command.Dir
	return answer
}

// subprocessArgs run text with no start-up files, and write the folder that it ends in to a file.
func (s *Shell) subprocessArgs(text, cwdFile string) []string {
	file := s.family.Quoted(cwdFile)
	atExit := "trap " + s.family.Quoted("pwd >| "+file) + " EXIT; "
	switch s.family.Family {
	case "bash":
		return []string{"--norc", "-c", atExit + text}
	case "zsh":
		return []string{"-f", "-c", atExit + text}
	case "fish":
		return []string{"--no-config", "-c", "function __shellac_cwd --on-event fish_exit; pwd > " + file + "; end; " + text}
	case "pwsh":
		// By itself pwsh exits 1 for any failure.
		return []string{"-NoLogo", "-NoProfile", "-Command", "try { " + text + "\n\nif (-not $?) { exit $(if ($LASTEXITCODE) { $LASTEXITCODE } else { 1 }) } }" +
			" finally { [IO.File]::WriteAllText(" + file + ", $PWD.ProviderPath) }"}
	}
	return []string{"-c", text}
}
