about: The terminal's echo of a command's second piece must not be taken for output.
shells: [bash, zsh, fish, pwsh]
rc:
  # The second piece is sent once this hook is seen to be running.
  bash: PROMPT_COMMAND="sleep 0.2${PROMPT_COMMAND:+;$PROMPT_COMMAND}"
  zsh: setopt interactivecomments
steps:
  - run: echo first
    expect: {output: first, exit: 0}
  - run: |
      # Name the commit to look at
      echo "The commit where the version changed:"
    send: pieces
    expect: {output: 'The commit where the version changed:', exit: 0}
  - run: echo last
    expect: {output: last, exit: 0}
