about: Colours are dropped, and the text in them is kept.
steps:
  - run: printf '\033[1;31mred\033[0m \033[38;2;1;2;3mtrue\033[m \033[7m%%\033[27m\n'
    expect: {output: red true %, exit: 0}
