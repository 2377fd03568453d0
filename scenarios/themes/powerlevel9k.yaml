about: The powerlevel9k prompt, which has a right prompt
needs:
  powerlevel9k:
    path: [share/powerlevel9k, share/zsh-theme-powerlevel9k, ~/powerlevel9k, ~/.oh-my-zsh/custom/themes/powerlevel9k]
    version: {file: powerlevel9k.zsh-theme}
    apt: zsh-theme-powerlevel9k
shells:
  zsh:
    # The default segments also show the machine's name and the time.
    rc: |
      POWERLEVEL9K_LEFT_PROMPT_ELEMENTS=(dir vcs)
      POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS=(status history)
      source {{quote .powerlevel9k}}/powerlevel9k.zsh-theme
loaded: (( $precmd_functions[(I)powerlevel9k_prepare_prompts] ))
