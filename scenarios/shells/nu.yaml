about: Nushell
needs:
  shell: {program: nu, version: {args: --version}, conda: nushell}
rc_file: '{{.home}}/.config/nushell/config.nu'
start_up:
  - ${XDG_CONFIG_HOME:-~/.config}/nushell/env.nu
  - ${XDG_CONFIG_HOME:-~/.config}/nushell/config.nu
  - ${XDG_CONFIG_HOME:-~/.config}/nushell/autoload/*.nu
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
