about: Start-up files in a ZDOTDIR of the user's own
shells:
  zsh:
    env: {ZDOTDIR: '{{.home}}/.config/zsh'}
    files: {.config/zsh/.zshenv: read_files=env}
    rc: read_files+=,rc
loaded: '[[ $read_files == env,rc && $ZDOTDIR == ~/.config/zsh ]]'
