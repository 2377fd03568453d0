about: A program that replaces the shell sends no end mark.
shells: [bash, zsh, fish, nu]
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: exec sh -c 'echo replaced; exit 3'
    expect: {contains: replaced, status: unknown}
