about: An emoji in the command spoils neither its text nor the stream.
source: https://github.com/microsoft/vscode/issues/324453
steps:
  - run: echo '🚀 done'
    expect: {output: 🚀 done, exit: 0}
  - run: echo next
    expect: {output: next, exit: 0}
