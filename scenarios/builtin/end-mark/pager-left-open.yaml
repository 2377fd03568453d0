about: A command that waits in a pager has not ended.
source: https://github.com/zed-industries/zed/issues/33821
needs: less
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: sh -c 'seq 100 | less'
    expect: {status: unfinished}
