about: "A workaround of coding agents: an empty PROMPT_EOL_MARK"
opt_in: true
shells:
  zsh:
    rc: export PROMPT_EOL_MARK=
# A script may keep its marks there, but nothing that shows.
loaded: '[[ ${PROMPT_EOL_MARK-%#} != *%\#* ]]'
