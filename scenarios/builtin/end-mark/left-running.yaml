about: A command that is still running has output so far, and no exit code.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: sh -c 'echo listening; exec sleep 60'
    expect: {contains: listening, status: unfinished}
  - wait: listening
