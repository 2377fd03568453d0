about: A command in parentheses has a start and an exit code, though bash runs no DEBUG trap for it.
source: https://github.com/microsoft/vscode/issues/324392
steps:
  - run: echo before
    expect: {output: before, exit: 0}
  - run:
      bash, zsh: (echo hi; exit 3)
      fish: begin; echo hi; sh -c 'exit 3'; end
    expect: {output: hi, exit: 3}
  - run: echo after
    expect: {output: after, exit: 0}
