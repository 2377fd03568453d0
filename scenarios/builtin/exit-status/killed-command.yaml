about: A command that a signal kills has 128 and the signal's number for its code.
steps:
  - run: sh -c 'echo dying; kill -TERM $$'
    expect: {contains: dying, exit: 143}
  - run: sh -c 'kill -KILL $$'
    expect: {exit: 137}
  - run: echo next
    expect: {output: next, exit: 0}
