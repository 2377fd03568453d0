about: An escape sequence and a character that each arrive in two reads are still whole.
source: https://github.com/cline/cline/pull/11972
files:
  # Each read holds the rest back until the first part has been taken.
  halves: |
    #!/bin/sh
    stty -echo
    printf 'one \033'; read -r _
    printf '[31mtwo\033[m \342\234'; read -r _
    printf '\223\n'
    stty echo
steps:
  - run: ./halves
    expect: {output: one two ✓, exit: 0}
  - feed: ''
  - feed: ''
