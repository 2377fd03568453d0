about: The user's DEBUG trap stays theirs, and sees their command.
shells: [bash]
rc: trap '[[ $BASH_COMMAND != sh\ * ]] || trapped=$BASH_COMMAND' DEBUG
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo "$trapped"
    expect: {output: sh -c 'echo hi; exit 7', exit: 0}
