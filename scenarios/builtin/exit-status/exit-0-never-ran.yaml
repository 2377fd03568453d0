about: A line that the shell rejects must not be reported as a success.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: touch never; echo )
    expect: {ran: false, absent: never}
  - run: echo b
    expect: {output: b, exit: 0, absent: never}
