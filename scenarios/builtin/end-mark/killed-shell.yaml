about: A shell that is killed says nothing of how its command ended.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: sh -c 'kill -KILL $PPID'
    expect: {status: unknown}
