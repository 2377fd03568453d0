about: The terminal's answer to a program's question is neither a command nor output.
source: https://github.com/wavetermdev/waveterm/issues/3162
files:
  ask: |
    #!/usr/bin/env bash
    stty -echo
    read -r -d c -p $'\e[c' answer
    stty echo
    [[ $answer == $'\e[?'* ]] && echo answered
steps:
  - run: ./ask
    expect: {output: answered, exit: 0}
  - run: echo next
    expect: {output: next, exit: 0}
