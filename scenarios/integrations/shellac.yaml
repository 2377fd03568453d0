about: Shellac's own scripts, loaded after the start-up files
shells:
  bash:
    # A login shell ignores --init-file, so the file reads what a login shell would.
    args: [--init-file, '{{.dir}}/init.bash']
    env: &nonce {SHELLAC_NONCE: '{{.nonce}}'}
    files:
      shellac.bash: '{{script "bash"}}'
      init.bash: |
        {{if .login -}}
        if [ -r /etc/profile ]; then . /etc/profile; fi
        if [ -r ~/.bash_profile ]; then . ~/.bash_profile
        elif [ -r ~/.bash_login ]; then . ~/.bash_login
        elif [ -r ~/.profile ]; then . ~/.profile; fi
        {{else -}}
        if [ -r ~/.bashrc ]; then . ~/.bashrc; fi
        {{end -}}
        \builtin source {{quote .dir}}/shellac.bash
  zsh:
    # zsh reads each start-up file from ZDOTDIR. Each of ours reads the user's
    # file with the user's ZDOTDIR, which that file may change.
    env:
      <<: *nonce
      ZDOTDIR: '{{.dir}}'
    files:
      shellac.zsh: '{{script "zsh"}}'
      theirs.zsh: |
        if [[ -n ${__shellac_zdotdir-} ]]; then ZDOTDIR=$__shellac_zdotdir; else \builtin unset ZDOTDIR; fi
      ours.zsh: |
        __shellac_zdotdir=${ZDOTDIR-}
        ZDOTDIR={{quote .dir}}
      .zshenv: |
        __shellac_zdotdir={{quote (env "ZDOTDIR")}}
        \builtin source {{quote .dir}}/theirs.zsh
        if [[ -r ${ZDOTDIR:-$HOME}/.zshenv ]]; then \builtin source "${ZDOTDIR:-$HOME}/.zshenv"; fi
        \builtin source {{quote .dir}}/ours.zsh
      .zprofile: |
        \builtin source {{quote .dir}}/theirs.zsh
        if [[ -r ${ZDOTDIR:-$HOME}/.zprofile ]]; then \builtin source "${ZDOTDIR:-$HOME}/.zprofile"; fi
        \builtin source {{quote .dir}}/ours.zsh
      .zshrc: |
        \builtin source {{quote .dir}}/theirs.zsh
        \builtin unset __shellac_zdotdir
        # macOS's /etc/zshrc puts the history file in ZDOTDIR.
        if [[ ${HISTFILE-} == {{quote .dir}}/* ]]; then HISTFILE=${ZDOTDIR:-$HOME}/${HISTFILE:t}; fi
        if [[ -r ${ZDOTDIR:-$HOME}/.zshrc ]]; then \builtin source "${ZDOTDIR:-$HOME}/.zshrc"; fi
        \builtin source {{quote .dir}}/shellac.zsh
  fish:
    args: ['{{if .login}}-l{{end}}', --init-command, 'source {{quote .dir}}/shellac.fish']
    env: *nonce
    files: {shellac.fish: '{{script "fish"}}'}
  pwsh:
    args: ['{{if .login}}-Login{{end}}', -NoLogo, -NoExit, -Command, '. {{quote (print .dir "/shellac.ps1")}}']
    env: *nonce
    files: {shellac.ps1: '{{script "pwsh"}}'}
