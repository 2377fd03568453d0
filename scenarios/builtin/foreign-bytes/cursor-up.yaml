about: Rows that a program goes back to rewrite are output as they last stood.
steps:
  - run: printf 'a waits\nb waits\n\033[2A\033[2Ka done\n\033[2Kb done\n'
    expect: {output: "a done\nb done", exit: 0}
