about: A line from the history is a command, though none of it was typed.
steps:
  - run: echo again
    expect: {output: again, exit: 0}
  - key: ctrl-p
  - key: enter
    expect: {command: echo again, output: again, exit: 0}
