about: Ctrl+C at the prompt runs nothing, whether or not the line holds text.
source: https://github.com/microsoft/vscode/issues/236670
steps:
  - type: touch never
  - key: ctrl-c
  - key: ctrl-c
  - run: echo next
    expect: {output: next, exit: 0, absent: never}
