about: "A workaround of coding agents: POWERLEVEL9K_TERM_SHELL_INTEGRATION=true"
opt_in: true
shells:
  zsh:
    env: {POWERLEVEL9K_TERM_SHELL_INTEGRATION: 'true'}
loaded: '[[ $POWERLEVEL9K_TERM_SHELL_INTEGRATION == true ]]'
