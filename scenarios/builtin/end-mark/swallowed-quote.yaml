about: zsh takes the closing quote after an exclamation mark, and waits for another.
source: https://github.com/warpdotdev/warp/issues/7566
shells: zsh
steps:
  - run: touch never; echo "done!"
    expect: {ran: false, absent: never}
  - run: echo next
    expect: {output: next, exit: 0, absent: never}
