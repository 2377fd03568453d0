about: A command's output, and nothing else, is its output.
steps:
  - run: echo hello
    expect: {output: hello, exit: 0}
  - run: printf 'one\ntwo\n\nfour\n'
    expect: {output: "one\ntwo\n\nfour", exit: 0}
  - run: sh -c 'echo to stderr >&2'
    expect: {output: to stderr, exit: 0}
