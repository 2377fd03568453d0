about: Defining a function is a command, though nothing in it runs.
steps:
  - run: sh -c 'exit 7'
    expect: {exit: 7}
  - run:
      bash, zsh: greet() { echo hello; }
      # In these two a definition leaves the last status as it was.
      fish: function greet; echo hello; end; true
      pwsh: function greet { echo hello }; true
      nu: def greet [] { print hello }
    expect: {output: '', exit: 0}
  - run: greet
    expect: {output: hello, exit: 0}
