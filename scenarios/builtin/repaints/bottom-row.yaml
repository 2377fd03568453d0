about: A prompt on the last row scrolls the screen, and nothing is lost or repeated.
size: 60x6
steps:
  - run: sh -c 'seq 8'
    expect: {output: "1\n2\n3\n4\n5\n6\n7\n8", exit: 0}
  - run: echo 'a command that wraps while the prompt is on the bottom row of the screen'
    expect: {output: a command that wraps while the prompt is on the bottom row of the screen, exit: 0}
