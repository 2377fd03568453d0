about: Each element of an array of hooks sees the code of the command.
source: https://github.com/microsoft/vscode/issues/158090
shells: [bash]
rc: 'one() { first=$?; }; two() { second=$?; }; PROMPT_COMMAND=(one two)'
steps:
  - run: sh -c 'exit 7'
    expect: {output: '', exit: 7}
  - run: echo $first $second
    expect: {output: 7 7, exit: 0}
