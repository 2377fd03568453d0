about: A cancelled line must not be taken for the next command.
source: https://github.com/microsoft/vscode/issues/237208
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - type: junk
  - run: touch ran; echo b
    expect: {output: b, exit: 0, creates: ran}
  - run: echo c
    expect: {output: c, exit: 0}
