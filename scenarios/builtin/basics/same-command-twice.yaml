about: A command that is sent twice runs twice, and gets two answers.
files: {count: "#!/bin/sh\necho x >> tally\ngrep -c x tally\n"}
steps:
  - run: ./count
    expect: {output: '1', exit: 0}
  - run: ./count
    expect: {output: '2', exit: 0}
  - run: echo same
    expect: {output: same, exit: 0}
  - run: echo same
    expect: {output: same, exit: 0}
