about: fish 3
like: fish
needs:
  shell: {program: [fish3, fish], version: {args: --version, prefix: '3.'}, apt: fish}
