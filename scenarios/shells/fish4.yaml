about: fish 4
like: fish
needs:
  shell: {program: [fish4, fish], version: {args: --version, prefix: '4.'}, conda: fish}
