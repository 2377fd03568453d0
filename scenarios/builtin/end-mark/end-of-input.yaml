about: Ctrl+D ends a program's input, and not the shell.
steps:
  - run: sh -c 'cat > typed'
    expect: {contains: one line, exit: 0, creates: typed}
  - feed: one line
  - key: ctrl-d
  - run: cat typed
    expect: {output: one line, exit: 0}
