about: A command that replaces the hooks still ends, and so do those after it.
steps:
  - run:
      bash: PROMPT_COMMAND=':'
      zsh: precmd_functions=() preexec_functions=()
      fish: function fish_prompt; echo -n '> '; end
      pwsh: function prompt { '> ' }
    expect: {output: '', exit: 0}
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
