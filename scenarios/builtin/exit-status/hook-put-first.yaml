about: A hook that is put ahead of all others does not turn a failure into a success.
source: https://github.com/ghostty-org/ghostty/issues/14247
steps:
  - run:
      bash: PROMPT_COMMAND="true;$PROMPT_COMMAND"
      zsh: first() { true }; precmd_functions=(first $precmd_functions)
      fish: function first --on-event fish_postexec; true; end
    expect: {output: '', exit: 0}
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
