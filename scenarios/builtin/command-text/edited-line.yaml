about: The command is the line as it stood at Enter, and not the keys that made it.
steps:
  - type: cho onx
  - key: backspace
  - type: e
  - key: ctrl-a
  - type: e
  - key: enter
    expect: {command: echo one, output: one, exit: 0}
