about: A quoted argument that spans two lines is one command.
source: https://github.com/microsoft/vscode/issues/316556
steps:
  - run: |
      echo 'one
      two'
    expect: {output: "one\ntwo", exit: 0}
  - run: echo next
    expect: {output: next, exit: 0}
