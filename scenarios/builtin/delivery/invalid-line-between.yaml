about: A line that is rejected does not take the lines around it with it.
# The other shells parse a submission whole, so there it depends on how the lines are delivered.
shells: [bash]
steps:
  - run: |
      echo one
      touch never; echo )
      sh -c 'echo two; exit 3'
    expect: {contains: [one, two], exit: 3, absent: never}
  - run: echo next
    expect: {output: next, exit: 0}
