about: Nushell
needs:
  shell: {program: nu, version: {args: --version}, conda: nushell}
rc_file: '{{.home}}/.config/nushell/config.nu'
quote: nu
status: $env.LAST_EXIT_CODE
setup:
  args: ['{{if .login}}-l{{end}}']
  files: {.config/nushell/env.nu: ''}
  rc: |
    $env.config.show_banner = false
    $env.PROMPT_COMMAND = {|| '' }
    $env.PROMPT_COMMAND_RIGHT = {|| '' }
    $env.PROMPT_INDICATOR = '$ '
