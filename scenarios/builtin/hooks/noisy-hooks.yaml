about: What hooks print before and after a command is not its output.
rc:
  bash: 'after() { echo after; }; PROMPT_COMMAND="after${PROMPT_COMMAND:+;$PROMPT_COMMAND}"; PS0="before\n$PS0"'
  zsh: before() { echo before }; after() { echo after }; preexec_functions+=(before); precmd_functions+=(after)
  fish: function before --on-event fish_preexec; echo before; end; function after --on-event fish_postexec; echo after; end
  pwsh: function global:prompt { Write-Host after; '$ ' }
shells: [bash, zsh, fish, pwsh]
steps:
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
