about: Under set -euo pipefail a failure ends the shell, and that is no success.
source: https://github.com/OpenHands/OpenHands/issues/10550
shells: [bash, zsh]
steps:
  - run: set -euo pipefail
    expect: {output: '', exit: 0}
  - run: echo alive
    expect: {output: alive, exit: 0}
  - run: 'false'
    expect: {status: unknown}
