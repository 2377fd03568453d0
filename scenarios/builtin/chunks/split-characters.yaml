about: No character is lost where reads end in the middle of one.
source: https://github.com/alacritty/vte/issues/159
steps:
  - run: sh -c 'yes 日本語のテキスト✓é🐚 2>&- | head -n 600'
    expect: {matches: '^(?:日本語のテキスト✓é🐚\n){599}日本語のテキスト✓é🐚$', exit: 0}
