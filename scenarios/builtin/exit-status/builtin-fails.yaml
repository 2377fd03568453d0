about: A built-in command that fails has its own code, and not an earlier program's.
steps:
  - run: sh -c 'exit 7'
    expect: {output: '', exit: 7}
  - run: cd nowhere
    expect: {contains: nowhere, exit: 1}
  - run: cd .
    expect: {output: '', exit: 0}
