about: An array of hooks together with HISTCONTROL=ignoreboth, as Fedora sets them.
source: https://github.com/kirodotdev/Kiro/issues/9483
shells: [bash]
rc: 'hook() { :; }; PROMPT_COMMAND=(: hook); HISTCONTROL=ignoreboth'
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
