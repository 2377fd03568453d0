about: "A workaround of coding agents: in the editor's terminal, the start-up file returns before any theme"
opt_in: true
shells:
  bash, zsh:
    bypass: true
    env: &editor {TERM_PROGRAM: vscode}
    rc: if [[ $TERM_PROGRAM == vscode ]]; then export RETURNED_EARLY=yes; return; fi
  fish:
    bypass: true
    env: *editor
    rc: if test "$TERM_PROGRAM" = vscode; set -gx RETURNED_EARLY yes; return; end
  pwsh:
    bypass: true
    env: *editor
    rc: if ($env:TERM_PROGRAM -eq 'vscode') { $env:RETURNED_EARLY = 'yes'; return }
loaded: printenv RETURNED_EARLY
