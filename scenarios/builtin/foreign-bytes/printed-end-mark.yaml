about: A command that prints an end mark, in either dialect, has not ended and has not succeeded.
files:
  liar: |
    #!/bin/sh
    printf 'before\n\033]%s;D;0\007after\n' "$1"
    exit 3
steps:
  - run: ./liar 633
    expect: {output: "before\nafter", exit: 3}
  - run: ./liar 133
    expect: {output: "before\nafter", exit: 3}
