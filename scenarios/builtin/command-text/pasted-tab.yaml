about: A tab in a pasted here-document is text. Typed, it would run completion.
shells: [bash, zsh]
steps:
  - run: "cat <<END\nall:\n\tcc main.c\nEND"
    send: paste
    expect: {output: "all:\n\tcc main.c", exit: 0}
