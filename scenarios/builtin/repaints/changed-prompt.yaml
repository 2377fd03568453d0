about: A command that adds to the prompt, as a virtual environment does, does not double the marks' commands.
source: https://github.com/microsoft/vscode/issues/193756
steps:
  - run:
      bash, zsh: PS1="(v) $PS1"
      fish: functions -c fish_prompt old; function fish_prompt; echo -n '(v) '; old; end
      pwsh: $old = $function:prompt; function prompt { '(v) ' + (& $old) }
    expect: {output: '', exit: 0}
  - run: sh -c 'echo hi; exit 7'
    expect: {output: hi, exit: 7}
  - run: echo next
    expect: {output: next, exit: 0}
