about: Two gibibytes of output exhaust nobody's memory, and the next command is right.
opt_in: true
timeout: 20m
steps:
  - run: sh -c 'yes "$(printf %063d 0)" 2>&- | head -n 33554432; echo the end; exit 3'
    expect: {contains: the end, exit: 3}
  - run: echo next
    expect: {output: next, exit: 0}
