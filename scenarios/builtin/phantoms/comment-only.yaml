about: A comment runs nothing, and does not repeat the last exit code.
rc: {zsh: setopt interactivecomments}
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: '# touch never'
    expect: {ran: false, absent: never}
  - run: echo b
    expect: {output: b, exit: 0}
