about: A command that arrives a few characters at a time is one command.
steps:
  - run: sh -c 'echo in pieces; exit 3'
    send: pieces
    piece: 7
    expect: {output: in pieces, exit: 3}
