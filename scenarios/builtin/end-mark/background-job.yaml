about: A command that starts a job ends at once, and the job's end is no command.
shells: [bash, zsh, fish]
steps:
  - run: mkfifo gate
    expect: {exit: 0, creates: gate}
  # Written so that the shell does not print the job's process id.
  - run:
      bash: '{ cp gate got & } 2>/dev/null'
      zsh: set +m; cp gate got &
      fish: cp gate got &
    expect: {output: '', exit: 0}
  - run: echo meanwhile
    expect: {output: meanwhile, exit: 0}
  - run: echo passed > gate; wait; cat got
    expect: {contains: passed, exit: 0, creates: got}
