about: Your copy of the powerlevel10k prompt, with two rows, a right prompt and a transient prompt
needs:
  powerlevel10k:
    env: SHELLAC_POWERLEVEL10K
    path:
      - ~/powerlevel10k
      - ~/.powerlevel10k
      - ~/.oh-my-zsh/custom/themes/powerlevel10k
      - share/powerlevel10k
      - share/zsh-theme-powerlevel10k
    version: {file: internal/p10k.zsh, match: 'P9K_VERSION=([\d.]+)'}
    hint: name the folder of your copy in SHELLAC_POWERLEVEL10K
shells:
  zsh:
    # With gitstatus on, it would download a program.
    rc: |
      POWERLEVEL9K_DISABLE_GITSTATUS=true
      POWERLEVEL9K_DISABLE_CONFIGURATION_WIZARD=true
      POWERLEVEL9K_LEFT_PROMPT_ELEMENTS=(dir newline prompt_char)
      POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS=(status background_jobs newline history)
      POWERLEVEL9K_TRANSIENT_PROMPT=always
      source {{quote .powerlevel10k}}/powerlevel10k.zsh-theme
loaded: '[[ $PROMPT == *_p9k_* ]]'
