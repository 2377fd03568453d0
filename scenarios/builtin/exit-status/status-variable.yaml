about: The next command still sees the last one's exit code.
source: https://github.com/microsoft/vscode/issues/220144
steps:
  - run: sh -c 'exit 7'
    expect: {output: '', exit: 7}
  - run: {'bash, zsh': 'echo $?', fish: echo $status, pwsh: echo $LASTEXITCODE, nu: echo $env.LAST_EXIT_CODE}
    expect: {output: '7', exit: 0}
