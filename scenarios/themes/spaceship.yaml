about: The spaceship prompt, with its worker in the background
needs:
  spaceship:
    env: [SHELLAC_SPACESHIP, SPACESHIP_ROOT]
    path:
      - node_modules/spaceship-prompt
      - lib/node_modules/spaceship-prompt
      - opt/spaceship
      - ~/.zsh/spaceship
      - ~/.oh-my-zsh/custom/themes/spaceship-prompt
    version: {file: spaceship.zsh, match: "SPACESHIP_VERSION='([^']+)'"}
    npm: spaceship-prompt
shells:
  zsh:
    # The other sections look at the machine: its battery, clusters and accounts.
    # With zcompile, shells that start together would write over each other's files.
    rc: |
      SPACESHIP_PROMPT_ORDER=(dir git venv async line_sep jobs exit_code char)
      disable zcompile
      source {{quote .spaceship}}/spaceship.zsh
      enable zcompile
loaded: (( $precmd_functions[(I)prompt_spaceship_precmd] ))
