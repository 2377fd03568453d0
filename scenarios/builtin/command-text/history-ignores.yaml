about: A chain, an alias, a repeat and a line that starts with a space are reported as typed, whatever the history keeps.
shells: [bash, zsh]
rc:
  bash: HISTCONTROL=ignoreboth:erasedups HISTIGNORE='true*'; alias say='echo said'
  zsh: setopt histignorespace histignorealldups; alias say='echo said'
steps:
  - run: echo a && echo b
    expect: {output: "a\nb", exit: 0}
  - run: echo a && echo b
    expect: {output: "a\nb", exit: 0}
  - run: ' say it'
    expect: {output: said it, exit: 0}
  - run: true; false
    expect: {output: '', exit: 1}
