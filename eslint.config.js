import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** Each package has one folder that may load it. Anyone may name its types. */
const OWNED_PACKAGES = { browser: '^@?puppeteer', mcp: '^@modelcontextprotocol/', guard: '^ipaddr\\.js$' };

const PAGE_CODE = { regex: '/page/', message: 'Node reaches code in page/ through pageApi.' };
const NODE = { regex: '^node:', message: 'This code does no input or output.' };
const CHROME = {
  regex: '/browser/(?!tab/viewport|record/stack|settle/probe-names|.*page/)',
  message: 'This code judges plain data, and does not reach Chrome.',
};
const PROCESS = { regex: '/browser/(process|network)/', message: 'Features reach Chrome through the tab.' };

/** Rules, comparisons and the reply. */
const PURE = [
  'src/report/**',
  'src/compare/**',
  'src/layout/*.ts',
  'src/diagnose/{*,rules/*,rules/*/*,fixes/remedies/*,fixes/remedy,fixes/harm,fixes/tailwind}.ts',
  'src/gather/{focus/contexts,focus/inactive,focus/longhands,focus/overridden,responsive/widths,network/waterfall,accessibility/outline}.ts',
];

function restrict(files, owner, ...more) {
  const packages = Object.entries(OWNED_PACKAGES)
    .filter(([folder]) => folder !== owner)
    .map(([folder, regex]) => ({ regex, message: `Only src/${folder} loads this package.` }));
  const patterns = [...packages, ...more].map((pattern) => ({ ...pattern, allowTypeImports: true }));
  return { files, rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

/** One project has both sets of types, so that Node can derive its calls from the page's functions. */
const DOM_ONLY = Object.keys(globals.browser).filter((name) => !(name in globals.node));

export default defineConfig(
  { ignores: ['dist', 'out', 'coverage', 'fixtures'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.jest } } },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  restrict(['src/**'], '', PAGE_CODE, PROCESS),
  restrict(['src/*.ts', 'src/cli/**'], '', PAGE_CODE),
  ...['mcp', 'browser', 'guard'].map((folder) => restrict([`src/${folder}/**`], folder, PAGE_CODE)),
  restrict(PURE, '', PAGE_CODE, NODE, CHROME),
  restrict(['src/**/page/**'], '', NODE, CHROME),
  {
    files: ['src/**/*.ts'],
    ignores: ['src/**/page/**', 'src/sources/frameworks/**'],
    rules: { 'no-restricted-globals': ['error', ...DOM_ONLY] },
  },
);
