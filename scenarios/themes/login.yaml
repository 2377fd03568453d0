about: The shell as a login shell
login: true
shells:
  default: {}
  # The start-up file is then .bash_profile. A shell that is given --init-file only acts as a login shell.
  bash: {rc: read_profile=yes}
  # pwsh has sh read this file, and then starts again.
  pwsh: {files: {.profile: "export READ_PROFILE=yes\n"}}
loaded:
  bash: test "$read_profile" = yes
  zsh: '[[ -o login ]]'
  fish: status is-login
  pwsh: test "x$env:READ_PROFILE" = xyes
  nu: ^test $nu.is-login '=' true
