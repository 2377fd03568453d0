about: A program that outlives Ctrl+C has not ended, and keeps its own code.
shells: [bash, zsh, fish]
files:
  stubborn: |
    #!/bin/sh
    trap '' INT
    read -r line
    echo "got $line"
    exit 5
steps:
  - run: ./stubborn
    expect: {contains: got it, exit: 5}
  - key: ctrl-c
  - feed: it
  - run: echo next
    expect: {output: next, exit: 0}
