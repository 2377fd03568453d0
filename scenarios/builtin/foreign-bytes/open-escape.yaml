about: A command that stops in the middle of an escape sequence does not swallow its end mark.
steps:
  - run: sh -c 'printf "cut\n\033]0;never closed"; exit 3'
    expect: {contains: cut, exit: 3}
  - run: echo next
    expect: {output: next, exit: 0}
