about: direnv, whose prompt hook loads an .envrc from the home
needs:
  direnv: {program: direnv, version: {args: version}, apt: direnv}
shells:
  bash:
    files: &allowed
      .envrc: export FROM_ENVRC=yes
      .config/direnv/direnv.toml: |
        [whitelist]
        exact = [{{printf "%q" (print .home "/.envrc")}}]
    rc: eval "$({{quote .direnv}} hook bash)"
  zsh:
    files: *allowed
    rc: eval "$({{quote .direnv}} hook zsh)"
  fish:
    files: *allowed
    rc: '{{quote .direnv}} hook fish | source'
loaded: printenv FROM_ENVRC
