import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/report/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { ignores: ["src/report/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
