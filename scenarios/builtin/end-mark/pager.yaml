about: A pager has the terminal until it is told to quit.
source: https://github.com/zed-industries/zed/issues/33821
needs: less
steps:
  - run: sh -c 'seq 100 | less'
    expect: {exit: 0}
  - key: space
  - key: q
  - run: echo next
    expect: {output: next, exit: 0}
