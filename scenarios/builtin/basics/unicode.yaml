about: Text outside ASCII survives in the command and in its output.
steps:
  # Each of Ü, ✓ and 本 holds the byte 0x9c, which also ends an OSC in 8-bit terminals.
  - run: echo 'Über ✓ 日本語'
    expect: {output: Über ✓ 日本語, exit: 0}
  - run: printf 'e\314\201 \360\237\220\232\n'
    expect: {output: "e\u0301 🐚", exit: 0}
