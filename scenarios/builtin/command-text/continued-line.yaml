about: Lines that are continued are one command, even where one starts with two dashes.
source: https://github.com/microsoft/vscode/issues/187248
steps:
  - run:
      bash, zsh, fish: |
        printf '%s\n' \
        -- \
        test
      pwsh: |
        printf '%s\n' `
        '--' `
        test
    expect: {output: "--\ntest", exit: 0}
