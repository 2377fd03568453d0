about: Commas, braces and brackets at either end of the output are kept.
source: https://github.com/cline/cline/pull/3066
files:
  data.json: &json |
    {
      "list": [1, 2],
      "text": "]633;C",
      "last": {}
    },
steps:
  - run: cat data.json
    expect: {output: *json, exit: 0}
