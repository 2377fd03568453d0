about: Comments and blank lines around a pasted command do not hide it.
rc: {zsh: setopt interactivecomments}
steps:
  - run: |
      # Say something

      sh -c 'echo hi; exit 3' # and fail
    send: paste
    expect: {output: hi, exit: 3}
