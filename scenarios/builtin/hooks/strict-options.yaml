about: Strict options in the start-up file break no mark.
source: https://github.com/microsoft/vscode/issues/266489
shells: [bash, zsh, pwsh]
rc:
  bash: set -u -o pipefail -o noclobber; shopt -s failglob
  zsh: setopt nounset pipefail noclobber
  pwsh: Set-StrictMode -Version Latest; $ErrorActionPreference = 'Stop'
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
