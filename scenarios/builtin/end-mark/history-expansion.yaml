about: A failed history expansion runs nothing, and in bash not even a hook.
source: https://github.com/microsoft/vscode/issues/270810
shells: [bash, zsh]
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: touch never; echo "hi!x"
    expect: {ran: false, absent: never}
  - run: echo b
    expect: {output: b, exit: 0}
