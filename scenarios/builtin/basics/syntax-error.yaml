about: The shell rejects a line, and the next one runs.
steps:
  - run:
      bash, zsh: touch never; fi
      fish: touch never; end
      pwsh, nu: touch never; }
    expect: {ran: false, absent: never}
  - run: echo next
    expect: {output: next, exit: 0, absent: never}
