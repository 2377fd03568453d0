about: The oh-my-posh prompt, with a right prompt
needs:
  posh: {program: oh-my-posh, version: {args: version}, conda: oh-my-posh}
shells:
  bash:
    files: &config
      posh.yaml: |
        version: 3
        final_space: true
        upgrade: {notice: false, auto: false}
        blocks:
          - type: prompt
            alignment: left
            segments:
              - {type: path, style: powerline, powerline_symbol: "\ue0b0", foreground: white, background: blue}
              - {type: status, style: powerline, powerline_symbol: "\ue0b0", foreground: white, background: red}
          - type: rprompt
            segments:
              - {type: shell, style: plain, foreground: green}
    rc: eval "$({{quote .posh}} init bash --config ~/posh.yaml)"
  zsh:
    files: *config
    rc: eval "$({{quote .posh}} init zsh --config ~/posh.yaml)"
  fish:
    files: *config
    rc: '{{quote .posh}} init fish --config ~/posh.yaml | source'
  pwsh:
    files: *config
    rc: '& {{quote .posh}} init pwsh --config "$HOME/posh.yaml" | Invoke-Expression'
  nu:
    files: *config
    rc: |
      mkdir ($nu.data-dir | path join vendor/autoload)
      ^{{quote .posh}} init nu --config ~/posh.yaml
# oh-my-posh's own code sets this variable.
loaded: printenv POSH_SESSION_ID
