about: The shell's mark for an unfinished row, and the prompt after it, are not output.
source: https://github.com/romkatv/powerlevel10k/issues/543
steps:
  - run: printf abc
    expect: {output: abc, exit: 0}
  - run: printf 'one\ntwo'
    expect: {output: "one\ntwo", exit: 0}
  - run: printf '100%%'
    expect: {output: 100%, exit: 0}
  - run: echo next
    expect: {output: next, exit: 0}
