about: What a full-screen program draws is gone when it leaves.
steps:
  - run: printf 'before\n\033[?1049h\033[Hmenu\033[?1049lafter\n'
    expect: {output: "before\nafter", exit: 0}
  - run: echo next
    expect: {output: next, exit: 0}
