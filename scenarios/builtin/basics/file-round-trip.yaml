about: A file is written and read back.
steps:
  - run:
      default: echo 'some text' > notes.txt
      nu: '"some text\n" | save notes.txt'
    expect: {output: '', exit: 0, creates: notes.txt}
  - run: cat notes.txt
    expect: {output: some text, exit: 0}
  - run: rm notes.txt
    expect: {output: '', exit: 0, absent: notes.txt}
