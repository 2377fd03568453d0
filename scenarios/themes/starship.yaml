about: The starship prompt
needs:
  starship: {program: starship, version: {args: --version}, conda: starship}
shells:
  bash:
    rc: eval "$({{quote .starship}} init bash)"
  zsh:
    rc: eval "$({{quote .starship}} init zsh)"
  fish:
    rc: '{{quote .starship}} init fish | source'
  pwsh:
    rc: '& {{quote .starship}} init powershell --print-full-init | Out-String | Invoke-Expression'
