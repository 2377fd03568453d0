about: A failure with no output is still a failure.
steps:
  - run: {default: 'true', nu: ^true}
    expect: {output: '', exit: 0}
  - run: {default: 'false', nu: ^false}
    expect: {output: '', exit: 1}
  - run: {default: 'true', nu: ^true}
    expect: {output: '', exit: 0}
