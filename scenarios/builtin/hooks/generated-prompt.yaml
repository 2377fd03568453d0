about: A hook that writes the prompt anew each time does not lose the marks.
source: https://github.com/kovidgoyal/kitty/issues/4476
shells: [bash, zsh]
rc:
  bash: 'draw() { PS1="$((++n)) $ "; }; PROMPT_COMMAND+=(draw)'
  zsh: draw() { PROMPT="$((++n)) $ " }; precmd_functions+=(draw)
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
