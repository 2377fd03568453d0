about: The user's own hooks see the code of the command.
source: https://github.com/microsoft/vscode/issues/150243
rc:
  bash: 'note() { seen=$?; }; PROMPT_COMMAND="note${PROMPT_COMMAND:+;$PROMPT_COMMAND}"'
  zsh: note() { seen=$? }; precmd_functions+=(note)
  fish: function note --on-event fish_postexec; set -g seen $status; end
steps:
  - run: sh -c 'exit 7'
    expect: {output: '', exit: 7}
  - run:
      bash, zsh, fish: echo $seen
    expect: {output: '7', exit: 0}
