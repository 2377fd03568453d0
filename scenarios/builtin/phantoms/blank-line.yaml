about: A line of spaces runs nothing.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: '   '
  - run: echo b
    expect: {output: b, exit: 0}
