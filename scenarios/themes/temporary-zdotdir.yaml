about: "A workaround of coding agents: zsh starts in a ZDOTDIR of theirs, whose .zshrc unsets it"
opt_in: true
shells:
  zsh:
    env: {ZDOTDIR: '{{.home}}/.agent-zdotdir'}
    rc: |
      started_in=$ZDOTDIR
      unset ZDOTDIR
loaded: '[[ $started_in == */.agent-zdotdir ]]'
