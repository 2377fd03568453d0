name: doctor
about: Harmless commands whose truth is known, for a person's own shell.
steps:
  - run: sh -c 'echo probe'
    expect: {output: probe, exit: 0}
  - run: sh -c 'echo proof > shellac-ran'
    expect: {output: '', exit: 0, creates: shellac-ran}
  - run: sh -c 'echo failed; exit 1'
    expect: {output: failed, exit: 1}
  - run: sh -c 'echo seven; exit 7'
    expect: {output: seven, exit: 7}
  - type: junk
  - run: sh -c 'echo after-ctrl-c'
    expect: {output: after-ctrl-c, exit: 0}
  # Scripts are known to get the rest wrong by themselves, so they come last.
  - run: touch shellac-never; echo )
    expect: {ran: false, absent: shellac-never}
  - run:
      bash, zsh: (echo subshell; exit 3)
      default: sh -c 'echo subshell; exit 3'
    expect: {output: subshell, exit: 3}
