about: A resize at the prompt runs nothing, and later output wraps at the new width.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - resize: 50x20
  - run: printf '%070d\n' 1
    expect: {matches: '^0{69}1$', exit: 0}
  - resize: 100x30
  - run: stty size
    expect: {output: 30 100, exit: 0}
