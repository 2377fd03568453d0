about: A prompt that is redrawn at each key starts no command.
source: https://github.com/nushell/nushell/issues/5585
steps:
  - run: echo slow
    send: keys
    expect: {output: slow, exit: 0}
