about: What is typed to a running program is no command.
steps:
  - run: sh -c 'printf "Name? "; read name; echo "Hello, $name"; exit 2'
    expect: {output: "Name? Ada\nHello, Ada", exit: 2}
  - feed: Ada
  - run: echo next
    expect: {output: next, exit: 0}
