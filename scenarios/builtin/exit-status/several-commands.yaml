about: Commands on one line are one command, with all their output and the last code.
shells: [bash, zsh, fish, pwsh]
steps:
  - run: echo a; echo b; sh -c 'exit 4'
    expect: {output: "a\nb", exit: 4}
  - run: sh -c 'exit 4'; echo c
    expect: {output: c, exit: 0}
  - run: sh -c 'exit 5' && touch never
    expect: {output: '', exit: 5, absent: never}
  - run: sh -c 'exit 5' || echo d
    expect: {output: d, exit: 0}
