about: Ctrl+Z ends a command for the shell, and fg is another one.
shells: [bash, zsh]
steps:
  - run: sh -c 'read line; echo "got $line"; exit 4'
    expect: {ran: true, matches: Stopped|suspended}
  - key: ctrl-z
  - run: fg
    expect: {contains: got it, exit: 4}
  - feed: it
  - run: echo next
    expect: {output: next, exit: 0}
