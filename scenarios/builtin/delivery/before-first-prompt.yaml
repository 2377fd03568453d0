about: A command that is sent before the first prompt runs once, and its early echo is not output.
steps:
  - run: sh -c 'echo early; exit 7'
    early: true
    expect: {output: early, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
