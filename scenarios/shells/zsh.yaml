about: The Z shell
needs:
  shell: {program: zsh, version: {args: --version}, apt: zsh}
rc_file: '{{or (env "ZDOTDIR") .home}}/.zshrc'
start_up: [~/.zshenv, '${ZDOTDIR:-~}/.zshenv', '${ZDOTDIR:-~}/.zprofile', '${ZDOTDIR:-~}/.zshrc', '${ZDOTDIR:-~}/.zlogin']
status: $?
setup:
  args: ['{{if .login}}-l{{end}}']
  # Keeps Ubuntu's /etc/zsh/zshrc from building a completion cache in each new home.
  env: {skip_global_compinit: '1'}
  rc: PROMPT='$ '
