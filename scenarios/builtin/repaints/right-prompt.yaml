about: A prompt on the right is neither typed text nor output.
source: https://github.com/kirodotdev/Kiro/issues/9564
shells: [zsh, fish, nu]
rc:
  zsh: RPROMPT=xyz
  fish: function fish_right_prompt; echo -n xyz; end
  nu: $env.PROMPT_COMMAND_RIGHT = {|| 'xyz' }
steps:
  - run: echo hello
    expect: {output: hello, exit: 0}
  - run: echo 'a command that is so long that it runs into the prompt on the right side'
    expect: {output: a command that is so long that it runs into the prompt on the right side, exit: 0}
