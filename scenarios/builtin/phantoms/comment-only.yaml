about: A comment runs nothing, and does not repeat the last exit code.
# nu runs a comment as an empty program, which succeeds.
shells: [bash, zsh, fish, pwsh]
rc: {zsh: setopt interactivecomments}
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: '# touch never'
    expect: {ran: false, absent: never}
  - run: echo b
    expect: {output: b, exit: 0}
