about: A line that is wider than the terminal is still one line.
size: 40x24
steps:
  - run: printf '%050d\n' 1
    expect: {matches: '^0{49}1$', exit: 0}
  - run: printf '%040d\nnext\n' 1
    expect: {matches: '^0{39}1\nnext$', exit: 0}
  # The wide character does not fit in the last column.
  - run: printf '%039d語x\n' 1
    expect: {matches: '^0{38}1語x$', exit: 0}
