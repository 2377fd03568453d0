about: Ctrl+L draws the prompt and the line again, and runs nothing.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - type: echo b
  - key: ctrl-l
  - key: enter
    expect: {output: b, exit: 0}
