about: Tabs, blank lines and spaces at either end of a line are part of the output.
steps:
  - run: printf '  in\tdented  \n\n\tlast\n'
    expect: {output: "  in\tdented  \n\n\tlast", exit: 0}
  - run: printf '\n\nlate\n\n'
    expect: {output: "\n\nlate\n\n", exit: 0}
