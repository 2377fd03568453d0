about: A command that does not exist fails, and the shell's complaint is its output.
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: qqzzqqzz
    expect:
      default: {contains: qqzzqqzz, exit: 127}
      pwsh, nu: {contains: qqzzqqzz, exit: 1}
  - run: echo b
    expect: {output: b, exit: 0}
