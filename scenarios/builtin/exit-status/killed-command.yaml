about: A command that a signal kills has the signal's number in its code, which nu makes negative and the others add to 128.
steps:
  - run: sh -c 'echo dying; kill -TERM $$'
    expect:
      default: {contains: dying, exit: 143}
      nu: {contains: dying, exit: -15}
  - run: sh -c 'kill -KILL $$'
    expect:
      default: {exit: 137}
      nu: {exit: -9}
  - run: echo next
    expect: {output: next, exit: 0}
