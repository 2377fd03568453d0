about: Commands are marked in vi mode.
rc:
  bash: set -o vi
  zsh: bindkey -v
  fish: fish_vi_key_bindings
  pwsh: Set-PSReadLineOption -EditMode Vi
  nu: $env.config.edit_mode = 'vi'
steps:
  - type: junk
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
