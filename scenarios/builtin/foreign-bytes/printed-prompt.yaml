about: Printing the prompt's variable, marks and all, does not end the command.
source: https://github.com/kirodotdev/Kiro/issues/6717
steps:
  - run:
      bash, zsh: printf '%s\n' begin "$PS1" end
      fish: echo begin; fish_prompt; echo; echo end
      pwsh: echo begin; prompt; echo end
    expect: {matches: '(?s)^begin\n.*end$', exit: 0}
  - run: echo next
    expect: {output: next, exit: 0}
