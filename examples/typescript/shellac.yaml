parser: node out/parser.js
