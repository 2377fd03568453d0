about: A command's folder is the one in which it started, whatever that is called.
files: {'a b;ü/inner/.keep': ''}
steps:
  - run: cd 'a b;ü'
    expect: {output: '', exit: 0, cwd: .}
  - run: cd inner
    expect: {output: '', exit: 0, cwd: a b;ü}
  - run: touch here
    expect: {exit: 0, cwd: a b;ü/inner, creates: a b;ü/inner/here}
  - run: cd ../..
    expect: {exit: 0, cwd: a b;ü/inner}
  - run: echo home
    expect: {output: home, exit: 0, cwd: .}
