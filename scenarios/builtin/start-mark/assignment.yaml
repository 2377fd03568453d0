about: A line that only sets a variable is a command, and the variable lasts.
steps:
  - run:
      bash, zsh: answer=42
      fish: set answer 42
      pwsh: $answer = 42
      nu: let answer = 42
    expect: {output: '', exit: 0}
  - run: echo $answer
    expect: {output: '42', exit: 0}
