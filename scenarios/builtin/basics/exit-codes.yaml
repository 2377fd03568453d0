about: Each command gets its own exit code, and not the one before.
source: https://github.com/microsoft/vscode/issues/140718
steps:
  - run: sh -c 'exit 0'
    expect: {output: '', exit: 0}
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: sh -c 'exit 255'
    expect: {output: '', exit: 255}
  - run: echo fine
    expect: {output: fine, exit: 0}
