about: A pipeline's code is that of its last command.
shells: [bash, zsh, fish, pwsh]
steps:
  - run: printf 'b\na\n' | sort
    expect: {output: "a\nb", exit: 0}
  - run: echo a | sh -c 'cat; exit 5'
    expect: {output: a, exit: 5}
