about: A backslash ahead of the command's name is part of its text.
shells: [bash, zsh]
steps:
  - run: \echo plain
    expect: {output: plain, exit: 0}
