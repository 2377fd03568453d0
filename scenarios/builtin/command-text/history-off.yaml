about: With no history, commands still have their text and their codes.
rc:
  bash: set +o history; HISTSIZE=0
  zsh: HISTSIZE=1; zshaddhistory() { return 1 }
  fish: set -g fish_history ''
  pwsh: Set-PSReadLineOption -HistorySaveStyle SaveNothing -AddToHistoryHandler { $false }; $MaximumHistoryCount = 1
shells: [bash, zsh, fish, pwsh]
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
