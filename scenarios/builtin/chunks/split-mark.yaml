about: A printed mark that arrives in two reads neither leaks into the output nor ends the command.
source: https://github.com/cline/cline/pull/11972
files:
  halves: |
    #!/bin/sh
    stty -echo
    printf 'before\n\033]63'; read -r _
    printf '3;D;0\007after\n'
    stty echo
    exit 3
steps:
  - run: ./halves
    expect: {output: "before\nafter", exit: 3}
  - feed: ''
