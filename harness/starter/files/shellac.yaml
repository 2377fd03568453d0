# This project's defaults. Each key is named after a flag, and the flag wins.

# Files, folders, and the names of built-in scenarios (`shellac list`).
scenarios: [shell-tests, ctrl-c-capture-loss, multiline-phantom-output, exit-0-never-ran]

# By default: whichever of bash, zsh, fish and pwsh are installed.
# shell: [bash, zsh]
# theme: [plain, rprompt, starship]
# integration: [shellac, vscode]

# Your own parser, as a command that speaks the parser protocol.
# parser: node out/parser.js
