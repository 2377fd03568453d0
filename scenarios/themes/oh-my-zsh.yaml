about: Your copy of oh-my-zsh, with its default theme and its git plugin
needs:
  ohmyzsh:
    env: [SHELLAC_OH_MY_ZSH, ZSH]
    path: [~/.oh-my-zsh, share/oh-my-zsh]
    version: {file: oh-my-zsh.sh}
    hint: name the folder of your copy in SHELLAC_OH_MY_ZSH
shells:
  zsh:
    # Your own custom folder is left out, and your cache is left alone. Each new
    # home indexes the completions, so those of single programs are left out too.
    # The default title names the user and the machine.
    rc: |
      ZSH={{quote .ohmyzsh}} ZSH_THEME=robbyrussell plugins=(git)
      ZSH_CUSTOM=~/.omz/custom ZSH_CACHE_DIR=~/.omz/cache ZSH_COMPDUMP=~/.omz/completions ZSH_DISABLE_COMPFIX=true
      mkdir -p $ZSH_CACHE_DIR
      fpath=(${fpath:#*/(Completion/(AIX|BSD|Darwin|Debian|Linux|Unix|X)|vendor-completions)})
      zstyle ':omz:update' mode disabled
      source $ZSH/oh-my-zsh.sh
      ZSH_THEME_TERM_TITLE_IDLE='%~'
loaded: '[[ $PROMPT == *git_prompt_info* ]]'
