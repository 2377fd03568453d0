about: zsh-syntax-highlighting, which repaints the line as it is typed
needs:
  highlighting:
    path:
      - share/zsh-syntax-highlighting
      - share/zsh/plugins/zsh-syntax-highlighting
      - ~/.zsh/zsh-syntax-highlighting
      - ~/.oh-my-zsh/custom/plugins/zsh-syntax-highlighting
    version: {file: .version, match: '\S+'}
    apt: zsh-syntax-highlighting
shells:
  zsh:
    rc: source {{quote .highlighting}}/zsh-syntax-highlighting.zsh
loaded: (( $preexec_functions[(I)_zsh_highlight_preexec_hook] ))
