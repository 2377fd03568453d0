about: spaceship, autosuggestions loaded twice, direnv, and hooks that print around every command
stack: [spaceship, autosuggestions, autosuggestions, direnv]
shells:
  zsh:
    rc: |
      chatty_preexec() { print -n '\e]2;running\a'; print 'preexec: starting' }
      chatty_precmd() { print "precmd: status $?"; print -n '\e]2;idle\a'; (( ++chatty_prompts )) }
      preexec_functions+=(chatty_preexec)
      precmd_functions=(chatty_precmd $precmd_functions)
loaded: (( chatty_prompts ))
