about: The command is the alias that was typed, and not what it stands for.
rc:
  bash, zsh, fish: alias greet='echo hello'
  pwsh: Set-Alias greet Write-Output
  nu: alias greet = echo hello
steps:
  - run: {'bash, zsh, fish, nu': greet, pwsh: greet hello}
    expect: {output: hello, exit: 0}
