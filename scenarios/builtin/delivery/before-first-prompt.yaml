about: A command that is sent before the first prompt runs once, and its early echo is not output.
# pwsh drops an Enter that came before its line editor did, and nu holds it until the next key.
shells: [bash, zsh, fish]
steps:
  - run: sh -c 'echo early; exit 7'
    early: true
    expect: {output: early, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
