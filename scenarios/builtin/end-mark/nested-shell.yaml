about: A shell inside the shell is one command, which ends when it exits.
steps:
  - run: env PS1=inner- sh -i
    expect: {contains: inside-2, exit: 3}
  - feed: echo inside-$((1 + 1))
  - feed: exit 3
  - run: echo outside
    expect: {output: outside, exit: 0}
