import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["tests/**", "bindings/js/{bin/*,build.js,lib/binary-from-disk.js}"], languageOptions: { globals: globals.node } },
];
