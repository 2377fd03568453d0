about: The marks in a saved terminal log neither end the command that prints it nor start another.
files:
  old.log: "\e]633;A\a$ \e]633;B\amake\n\e]633;E;make\a\e]633;C\abuilt\n\e]633;D;0\a\e]633;P;Cwd=/old\a\e]633;A\a$ \e]633;B\aexit\n"
steps:
  - run: sh -c 'cat old.log; exit 7'
    expect: {output: "$ make\nbuilt\n$ exit", exit: 7}
  - run: echo next
    expect: {output: next, exit: 0, cwd: .}
