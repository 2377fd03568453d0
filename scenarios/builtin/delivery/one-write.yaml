about: Lines that are written at once, ahead of their prompts, all run.
shells: [bash, zsh, fish]
steps:
  - run: |
      echo one
      sh -c 'echo two; exit 3'
    send: write
    expect: {output: "one\ntwo", exit: 3}
  - run: echo next
    expect: {output: next, exit: 0}
