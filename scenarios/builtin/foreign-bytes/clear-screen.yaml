about: A command that clears the screen keeps what it prints afterwards.
steps:
  - run: echo old
    expect: {output: old, exit: 0}
  - run: printf '\033[H\033[2J\033[3Jfresh\n'
    expect: {output: fresh, exit: 0}
  - run: echo next
    expect: {output: next, exit: 0}
