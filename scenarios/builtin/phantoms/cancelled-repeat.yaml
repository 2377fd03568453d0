about: A command that is typed again and cancelled does not inherit the first one's success.
source: https://github.com/microsoft/vscode/pull/307256
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - type: echo a
  - key: ctrl-c
  - run: sh -c 'exit 7'
    expect: {output: '', exit: 7}
