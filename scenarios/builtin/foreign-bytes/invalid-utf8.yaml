about: Bytes that are not UTF-8 cost neither the text around them nor the end mark.
steps:
  - run: sh -c 'printf "one \377\376 two \342\202\n"; exit 3'
    expect: {matches: '^one .* two', exit: 3}
  - run: echo next
    expect: {output: next, exit: 0}
