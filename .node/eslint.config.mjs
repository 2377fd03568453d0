// Run from the repository's root, to which the patterns are relative.
import js from "@eslint/js";
import ts from "typescript-eslint";

export default [
  { ignores: [".*/", "dist/"] },
  js.configs.recommended,
  ...ts.configs.recommended,
  {
    rules: {
      // tsc checks the names, and knows which globals there are.
      "no-undef": "off",
      // VS Code loads extensions as CommonJS.
      "@typescript-eslint/no-require-imports": "off",
      // Control characters are this project's subject.
      "no-control-regex": "off",
    },
  },
];
