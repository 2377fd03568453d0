about: A loop is one command, however many it runs.
steps:
  - run:
      bash, zsh: for n in 1 2 3; do echo $n; done
      fish: for n in 1 2 3; echo $n; end
      pwsh: foreach ($n in 1, 2, 3) { echo $n }
      nu: for n in [1 2 3] { print $n }
    expect: {output: "1\n2\n3", exit: 0}
