about: A line with an open quote waits for more, and is given up.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: touch never; echo "open
    expect: {ran: false, absent: never}
  - run: echo b
    expect: {output: b, exit: 0, absent: never}
