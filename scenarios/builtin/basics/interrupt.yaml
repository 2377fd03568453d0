about: A command that Ctrl+C stops keeps its output, and is no success.
steps:
  - run: sh -c 'echo started; exec sleep 60'
    expect:
      default: {contains: started, exit: 130}
      nu: {contains: started, exit: -2}
  - wait: started
  - key: ctrl-c
  - run: echo next
    expect: {output: next, exit: 0}
