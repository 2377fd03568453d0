about: A prompt on the right of the line
shells:
  # bash and pwsh have no right prompt, so people draw one from the left prompt.
  bash:
    rc: PS1='\[\e7\e[$((COLUMNS - 7))G[right]\e8\]'$PS1
  pwsh:
    rc: function global:prompt { "`e7`e[$([Console]::WindowWidth - 7)G[right]`e8$ " }
  zsh:
    rc: RPROMPT='[right]'
  fish:
    rc: function fish_right_prompt; echo -n '[right]'; end
  nu:
    rc: $env.PROMPT_COMMAND_RIGHT = {|| '[right]' }
loaded:
  bash: '[[ $PS1 == *right* ]]'
  zsh: '[[ $RPROMPT == *right* ]]'
  fish: fish_right_prompt | grep -q right
  pwsh: prompt | grep -q right
  nu: do $env.PROMPT_COMMAND_RIGHT | grep -q right
