about: The starship prompt, with its default settings
needs:
  starship: {program: starship, version: {args: --version}, conda: starship}
shells:
  bash:
    # On a busy machine starship warns that it ran out of time.
    env: &quiet {STARSHIP_LOG: error}
    rc: eval "$({{quote .starship}} init bash --print-full-init)"
  zsh:
    env: *quiet
    rc: eval "$({{quote .starship}} init zsh)"
  fish:
    env: *quiet
    rc: '{{quote .starship}} init fish --print-full-init | source'
  pwsh:
    env: *quiet
    rc: '& {{quote .starship}} init powershell --print-full-init | Out-String | Invoke-Expression'
  nu:
    env: *quiet
    rc: |
      mkdir ($nu.data-dir | path join vendor/autoload)
      ^{{quote .starship}} init nu | save ($nu.data-dir | path join vendor/autoload/starship.nu)
# starship's own code sets this variable.
loaded: printenv STARSHIP_SESSION_KEY
