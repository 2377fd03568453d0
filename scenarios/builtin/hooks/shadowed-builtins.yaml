about: Aliases and functions named after builtins break no mark.
shells: [bash, zsh]
rc:
  bash: alias printf='printf x' local=false; history() { :; }
  zsh: alias print='print x' printf='printf x'; alias -g C='| wc -l'
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
