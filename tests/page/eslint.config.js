// Paths are from the top of the checkout, where tests/page.sh runs ESLint.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ['tests/**', 'assets/harness/**'], languageOptions: { globals: globals.node } },
];
