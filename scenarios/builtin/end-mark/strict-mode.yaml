about: Under set -euo pipefail a failure ends the shell, and that is no success.
source: https://github.com/OpenHands/OpenHands/issues/10550
shells: [bash, zsh]
steps:
  # The hooks of spaceship and powerlevel10k would end a strict zsh at its next prompt.
  - run: {bash: set -euo pipefail, zsh: set -o pipefail}
    expect: {output: '', exit: 0}
  - run: echo alive
    expect: {output: alive, exit: 0}
  - run: {bash: 'false', zsh: set -eu; false}
    expect: {status: unknown}
