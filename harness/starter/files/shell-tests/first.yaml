# yaml-language-server: $schema=scenario.schema.json
about: Output and exit codes survive a cancelled line.
steps:
  - run: echo hello
    expect: {output: hello, exit: 0}
  - type: never entered
  - run: sh -c 'touch ran; echo failed; exit 7'
    expect: {output: failed, exit: 7, creates: ran}
