import js from "@eslint/js";
import globals from "globals";

// Users' text must stay text, so nothing may be parsed as HTML.
const parsers = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...parsers],
    },
  },
];
