about: A prompt on the right of the line
shells:
  zsh:
    rc: RPROMPT='[right]'
  fish:
    rc: function fish_right_prompt; echo -n '[right]'; end
  nu:
    rc: $env.PROMPT_COMMAND_RIGHT = {|| '[right]' }
