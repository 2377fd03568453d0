about: Output that looks like a prompt, or like the command, is output.
steps:
  - run: printf '$ echo a\na\n$ \n'
    expect: {output: "$ echo a\na\n$ ", exit: 0}
  - run: printf '<html>\n'
    expect: {output: <html>, exit: 0}
  - run: "printf 'issue #'"
    expect: {output: 'issue #', exit: 0}
