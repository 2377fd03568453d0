about: Commands that are pasted together keep all their text and output, and the last code.
steps:
  - run: |
      printf 'one\n'
      printf 'two\n'
      sh -c 'exit 3'
    send: paste
    expect: {output: "one\ntwo", exit: 3}
  - run: echo next
    expect: {output: next, exit: 0}
