about: A resize in the middle of a command loses none of its output.
steps:
  - run: sh -c 'printf "%070d\n" 1; read line; printf "%070d\n" 2'
    expect: {matches: '^0{69}1\ngo\n0{69}2$', exit: 0}
  - resize: 50x24
  - feed: go
