about: A fast command's last bytes, which share a read with its end mark, are kept.
source: https://github.com/cline/cline/issues/320
steps:
  - run: echo 1
    expect: {output: '1', exit: 0}
  - run: echo 2
    expect: {output: '2', exit: 0}
  - run: echo 3
    expect: {output: '3', exit: 0}
  - run: sh -c 'printf "%05000d\nlast" 0'
    expect: {matches: '^0{1000}0{1000}0{1000}0{1000}0{1000}\nlast$', exit: 0}
