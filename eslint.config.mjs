import javascript from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const tests = ["**/*.test.{ts,tsx}", "e2e/**", "lib/testing/**"];

// No rule here needs type information, which would double the cost of `tsc`. The layers are in .dependency-cruiser.mjs.
export default defineConfig(
  globalIgnores([".next", "dist", "lib/db/generated", "next-env.d.ts", "test-results", "playwright-report"]),
  javascript.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: globals.nodeBuiltin },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      // With `noUncheckedIndexedAccess`, a loop over its own indices has no better way to say that they exist.
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: tests,
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["{app,components,lib/api/client}/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  {
    // Playwright reads a fixture's needs from its first parameter, which must be a pattern even when empty.
    files: ["e2e/**"],
    rules: { "no-empty-pattern": "off" },
  },
);
