about: A here-document is part of its command, and none of it is output.
shells: [bash, zsh]
steps:
  - run: |
      cat <<END
      one

        two $((1 + 2))
      END
    expect: {output: "one\n\n  two 3", exit: 0}
  - run: |
      cat > notes.txt <<'END'
      $kept
      END
    expect: {output: '', exit: 0, creates: notes.txt}
  - run: cat notes.txt
    expect: {output: $kept, exit: 0}
