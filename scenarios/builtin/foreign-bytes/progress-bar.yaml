about: A row that is redrawn is output once, as it last stood.
source: https://github.com/RooCodeInc/Roo-Code/pull/2562
steps:
  - run: printf ' 10%%\r 50%%\r100%%\n'
    expect: {output: 100%, exit: 0}
  - run: printf 'downloading\r\033[Kdone\n'
    expect: {output: done, exit: 0}
  - run: printf 'wait |\b/\b-\b.\n'
    expect: {output: wait ., exit: 0}
