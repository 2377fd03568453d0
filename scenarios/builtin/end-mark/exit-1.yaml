about: A command that ends the shell with a failure is no success.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: exit 1
    expect: {status: unknown}
