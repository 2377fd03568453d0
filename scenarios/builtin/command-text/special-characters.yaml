about: Semicolons, backslashes and percent signs in a command come back as they were typed.
steps:
  - run: printf '%s\n' 'a;b' 'c\x3bd' '%41 $HOME'
    expect: {output: "a;b\nc\\x3bd\n%41 $HOME", exit: 0}
  - run: printf '%s\n'   "two  spaces"
    expect: {output: two  spaces, exit: 0}
