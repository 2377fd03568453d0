about: A line that starts with a subshell starts there, and not at its first simple command.
source: https://github.com/rcaloras/bash-preexec/issues/164
shells: [bash, zsh]
steps:
  - run: (echo one); echo two
    expect: {output: "one\ntwo", exit: 0}
  - run: (echo one; exit 3) || echo two
    expect: {output: "one\ntwo", exit: 0}
