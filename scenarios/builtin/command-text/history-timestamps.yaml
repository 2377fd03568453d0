about: A time format for the history is no part of the command.
source: https://github.com/microsoft/vscode/issues/174537
shells: [bash, zsh]
rc:
  bash: HISTTIMEFORMAT='%F %T '
  zsh: setopt extendedhistory histreduceblanks
steps:
  - run: echo  a
    expect: {output: a, exit: 0}
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
