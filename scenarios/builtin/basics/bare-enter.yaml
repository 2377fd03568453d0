about: Enter on an empty line runs nothing, and repeats no exit code.
source: https://github.com/microsoft/vscode/issues/236670
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - key: enter
  - run: sh -c 'exit 7'
    expect: {output: '', exit: 7}
  - key: enter
  - key: enter
  - run: echo b
    expect: {output: b, exit: 0}
