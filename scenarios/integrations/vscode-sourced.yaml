about: VS Code's scripts, sourced by hand at the end of the start-up file
like: vscode
shells:
  bash:
    env: &editor {TERM_PROGRAM: vscode, VSCODE_NONCE: '{{.nonce}}'}
    rc: . {{quote .vscode}}/shellIntegration-bash.sh
  zsh:
    env: *editor
    rc: . {{quote .vscode}}/shellIntegration-rc.zsh
  fish:
    env: *editor
    rc: source {{quote .vscode}}/shellIntegration.fish
  pwsh:
    env: *editor
    rc: . {{quote (print .vscode "/shellIntegration.ps1")}}
