about: zsh-autosuggestions, which draws the rest of an earlier command ahead of the cursor
needs:
  autosuggestions:
    path:
      - share/zsh-autosuggestions/zsh-autosuggestions.zsh
      - share/zsh/plugins/zsh-autosuggestions/zsh-autosuggestions.zsh
      - ~/.zsh/zsh-autosuggestions/zsh-autosuggestions.zsh
      - ~/.oh-my-zsh/custom/plugins/zsh-autosuggestions/zsh-autosuggestions.zsh
    version: {match: '# v([\d.]+)'}
    apt: zsh-autosuggestions
shells:
  zsh:
    rc: source {{quote .autosuggestions}}
loaded: '[[ $widgets[self-insert] == *autosuggest* ]]'
