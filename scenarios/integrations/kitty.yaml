about: The scripts of an installed kitty, injected as it injects them
needs:
  kitty:
    env: KITTY_INSTALLATION_DIR
    path: [lib/kitty, lib64/kitty, ~/.local/kitty.app/lib/kitty, /Applications/kitty.app/Contents/Resources/kitty]
    version: {file: shell-integration/bash/kitty.bash}
    apt: kitty-shell-integration
shells:
  bash:
    # In POSIX mode bash reads only the file that ENV names. That script leaves the mode, and reads the others.
    args: [--posix, '{{if .login}}-l{{end}}']
    env:
      <<: &enabled {KITTY_SHELL_INTEGRATION: enabled, KITTY_INSTALLATION_DIR: '{{.kitty}}'}
      ENV: '{{.kitty}}/shell-integration/bash/kitty.bash'
      KITTY_BASH_INJECT: '1'
  zsh:
    env:
      <<: *enabled
      ZDOTDIR: '{{.kitty}}/shell-integration/zsh'
      KITTY_ORIG_ZDOTDIR: '{{env "ZDOTDIR"}}'
  fish:
    env:
      <<: *enabled
      XDG_DATA_DIRS: '{{.kitty}}/shell-integration'
      KITTY_FISH_XDG_DATA_DIR: '{{.kitty}}/shell-integration'
