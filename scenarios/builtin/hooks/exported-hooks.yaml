about: A shell that inherits an exported PROMPT_COMMAND prints no error about a missing function.
source: https://github.com/microsoft/vscode/issues/282581
shells: [bash]
steps:
  - run: export PROMPT_COMMAND="history -a;$PROMPT_COMMAND"
    expect: {output: '', exit: 0}
  - run: echo exit | bash --norc -i 2>&1 | grep -c -E '__(shellac|vsc).*not found'
    expect: {output: '0', exit: 1}
