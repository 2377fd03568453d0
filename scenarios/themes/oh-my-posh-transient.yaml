about: oh-my-posh with marks of its own and a transient prompt, which redraws each submitted line
stack: oh-my-posh
shells:
  zsh, fish, pwsh, nu:
    files:
      posh.yaml: |
        {{read .home "posh.yaml"}}
        shell_integration: true
        transient_prompt: {template: 'past> '}
loaded:
  zsh: '[[ ${(v)widgets} == *_omp_*line-init* ]]' # kitty's script moves it to another widget
  fish: test "$_omp_transient_prompt" = 1
  pwsh: (Get-PSReadLineKeyHandler -Chord Enter).Function | grep -q OhMyPosh
  nu: do $env.TRANSIENT_PROMPT_COMMAND | grep -q past
