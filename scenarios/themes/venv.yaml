about: A Python virtual environment, whose activation script wraps the prompt
needs:
  python: {program: python3, version: {args: --version}, apt: python3}
shells:
  bash, zsh:
    rc: |
      {{quote .python}} -m venv --without-pip ~/.venv
      source ~/.venv/bin/activate
  fish:
    rc: |
      {{quote .python}} -m venv --without-pip ~/.venv
      source ~/.venv/bin/activate.fish
  pwsh:
    rc: |
      & {{quote .python}} -m venv --without-pip "$HOME/.venv"
      . "$HOME/.venv/bin/Activate.ps1"
loaded: printenv VIRTUAL_ENV
