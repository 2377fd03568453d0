about: Output of many screens keeps its head, its tail and its exit code.
steps:
  - run: sh -c 'seq 10000; exit 3'
    expect: {matches: '^1\n2\n3\n(?:\d+\n)+9999\n10000$', contains: "\n4999\n5000\n5001\n", exit: 3}
  - run: echo next
    expect: {output: next, exit: 0}
