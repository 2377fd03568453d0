about: Of two lines, the second gives the code, though the first succeeded.
steps:
  - run: |
      printf 'one\n'
      sh -c 'echo two; exit 3'
    expect: {output: "one\ntwo", exit: 3}
  - run: echo next
    expect: {output: next, exit: 0}
