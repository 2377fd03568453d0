about: A pasted block that starts with an invalid line is no success.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: |
      touch never; echo )
      # and nothing else
    send: paste
    expect: {ran: false, absent: never}
  - run: echo b
    expect: {output: b, exit: 0, absent: never}
