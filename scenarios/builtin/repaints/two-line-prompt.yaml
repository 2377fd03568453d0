about: Neither row of a two-row prompt is output.
source: https://github.com/fish-shell/fish-shell/issues/10776
rc:
  bash, zsh: PS1=$'upper row\n> '
  fish: function fish_prompt; echo 'upper row'; echo -n '> '; end
  pwsh: function global:prompt { "upper row`n> " }
  nu: $env.PROMPT_COMMAND = {|| "upper row\n" }
steps:
  - run: echo a
    expect: {output: a, exit: 0}
  - run: printf b
    expect: {output: b, exit: 0}
