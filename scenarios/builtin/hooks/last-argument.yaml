about: The last argument and the codes of a pipeline outlive the prompt.
steps:
  - run:
      bash, zsh: true kept
    expect: {output: '', exit: 0}
  - run:
      bash, zsh: echo $_
    expect: {output: kept, exit: 0}
  - run: sh -c 'exit 3' | sh -c 'exit 4'
    expect: {output: '', exit: 4}
  - run:
      bash: echo ${PIPESTATUS[*]}
      zsh: echo $pipestatus
    expect: {output: 3 4, exit: 0}
