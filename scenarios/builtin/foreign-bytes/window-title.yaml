about: A window title, a link's address and the bell are not output.
source: https://github.com/kirodotdev/Kiro/issues/11075
steps:
  - run: printf '\033]0;a title\007text\007\n'
    expect: {output: text, exit: 0}
  - run: printf '\033]8;;https://example.com\007a link\033]8;;\007\n'
    expect: {output: a link, exit: 0}
