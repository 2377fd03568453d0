about: The scripts of an installed VS Code or code-server, injected as it injects them
needs:
  vscode:
    env: SHELLAC_VSCODE
    program: [code, code-server]
    within:
      - lib/vscode/out/vs/workbench/contrib/terminal/common/scripts
      - share/code-server/lib/vscode/out/vs/workbench/contrib/terminal/common/scripts
      - lib/code-server/lib/vscode/out/vs/workbench/contrib/terminal/common/scripts
      - libexec/lib/vscode/out/vs/workbench/contrib/terminal/common/scripts
      - resources/app/out/vs/workbench/contrib/terminal/common/scripts
      - Contents/Resources/app/out/vs/workbench/contrib/terminal/common/scripts
      - out/vs/workbench/contrib/terminal/common/scripts
    version: {file: package.json, match: '"version":\s*"([^"]+)"'}
    hint: install VS Code or code-server, or name one in SHELLAC_VSCODE
shells:
  bash:
    args: [--init-file, '{{.vscode}}/shellIntegration-bash.sh']
    env:
      <<: &injected
        TERM_PROGRAM: vscode
        VSCODE_INJECTION: '1'
        VSCODE_NONCE: '{{.nonce}}'
      VSCODE_STABLE: '1'
      VSCODE_SHELL_LOGIN: '{{if .login}}1{{end}}'
  zsh:
    args: ['{{if .login}}-il{{else}}-i{{end}}']
    env:
      <<: *injected
      ZDOTDIR: '{{.dir}}'
      USER_ZDOTDIR: '{{or (env "ZDOTDIR") .home}}'
    files:
      .zshenv: '{{read .vscode "shellIntegration-env.zsh"}}'
      .zprofile: '{{read .vscode "shellIntegration-profile.zsh"}}'
      .zshrc: '{{read .vscode "shellIntegration-rc.zsh"}}'
      .zlogin: '{{read .vscode "shellIntegration-login.zsh"}}'
  fish:
    args: ['{{if .login}}-l{{end}}', --init-command, 'source {{quote .vscode}}/shellIntegration.fish']
    env: *injected
  pwsh:
    args: ['{{if .login}}-l{{end}}', -noexit, -command, '. {{quote (print .vscode "/shellIntegration.ps1")}}']
    env:
      <<: *injected
      VSCODE_STABLE: '1'
