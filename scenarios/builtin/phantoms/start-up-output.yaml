about: What the start-up files print and run is no command.
source: https://github.com/microsoft/vscode/issues/221399
rc: printf 'Welcome\n'
steps:
  - run: sh -c 'echo first; exit 7'
    expect: {output: first, exit: 7}
