about: A command that adds to the prompt, as a virtual environment does, does not double the marks' commands.
source: https://github.com/microsoft/vscode/issues/193756
steps:
  - run:
      bash, zsh: PS1="(v) $PS1"
      fish: functions -c fish_prompt old; function fish_prompt; echo -n '(v) '; old; end
      pwsh: $old = $function:prompt; function prompt { '(v) ' + (& $old) }
    expect: {output: '', exit: 0}
  # The outputs cover the end of a right prompt that the longer prompt has pushed onto their row.
  - run: sh -c 'echo failing; exit 7'
    expect: {output: failing, exit: 7}
  - run: echo passing
    expect: {output: passing, exit: 0}
