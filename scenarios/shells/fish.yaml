about: The first fish on PATH
# `all` has fish3 and fish4, and this is one of them.
opt_in: true
needs:
  shell: {program: fish, version: {args: --version}, conda: fish}
rc_file: '{{.home}}/.config/fish/config.fish'
start_up:
  - ${XDG_CONFIG_HOME:-~/.config}/fish/conf.d/*.fish
  - ${XDG_CONFIG_HOME:-~/.config}/fish/config.fish
  - ${XDG_CONFIG_HOME:-~/.config}/fish/functions/*.fish
quote: fish
status: $status
setup:
  args: ['{{if .login}}-l{{end}}']
  # Without these folders, fish starts a Python process that reads every manual page.
  files:
    .local/share/fish/generated_completions/.keep: ''
    .cache/fish/generated_completions/.keep: ''
  rc: |
    set -g fish_greeting
    function fish_prompt; echo -n '$ '; end
