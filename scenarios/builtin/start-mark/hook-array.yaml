about: A second element of PROMPT_COMMAND is a hook, and not the command.
source: https://github.com/microsoft/vscode/issues/325913
shells: [bash]
rc: 'hook() { :; }; PROMPT_COMMAND=(: hook)'
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
