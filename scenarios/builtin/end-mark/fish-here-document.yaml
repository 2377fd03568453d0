about: fish has no here-documents, and keeps the invalid line in its editor.
source: https://github.com/fish-shell/fish-shell/issues/12759
shells: fish
steps:
  - run: cat > never <<END
    expect: {ran: false, absent: never}
  - run: echo next
    expect: {output: next, exit: 0, absent: never}
