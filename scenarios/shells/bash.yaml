about: GNU bash
needs:
  shell: {program: bash, version: {args: --version}, apt: bash}
rc_file: '{{.home}}/{{if .login}}.bash_profile{{else}}.bashrc{{end}}'
start_up: [~/.bash_profile, ~/.bash_login, ~/.profile, ~/.bashrc, ~/.inputrc]
status: $?
setup:
  args: ['{{if .login}}-l{{end}}']
  env: {BASH_SILENCE_DEPRECATION_WARNING: '1'}
  # Without this file, Ubuntu's /etc/bash.bashrc prints a hint about sudo.
  files: {.hushlogin: ''}
  rc: PS1='$ '
