about: Commands are marked where the shell expands nothing in a prompt, or prints no end-of-line mark.
shells: [bash, zsh]
rc:
  bash: shopt -u promptvars; PS1='$ '
  zsh: unsetopt promptsp promptcr
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
