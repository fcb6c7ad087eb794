import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const PURE = ['cluster', 'machine-config', 'plans', 'checks', 'report'];

// What each folder of src/ may import; docs/architecture.md says why.
const MAY_IMPORT = {
  cluster: [],
  'machine-config': ['cluster'],
  plans: PURE.slice(0, 2),
  checks: PURE.slice(0, 3),
  report: PURE.slice(0, 4),
  samples: PURE.slice(0, 2),
  sources: ['cluster'],
  console: ['cluster', 'sources'],
  ui: [...PURE, 'sources', 'console'],
  standalone: ['cluster', 'sources'],
  cli: [...PURE, 'sources', 'samples'],
};

const boundary = (folder, allowed) => {
  const closed = Object.keys(MAY_IMPORT).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [{ regex: `^(\\.\\./)+(${closed.join('|')})/`, message: `${folder}/ may not import that folder.` }];
  if (folder !== 'cli') patterns.push({ regex: '^node:', message: "Only cli/ uses Node's API." });
  if (folder !== 'console') patterns.push({ regex: '^@openshift-console/', message: 'Only console/ imports the SDK.' });
  if (!['ui', 'console', 'standalone'].includes(folder)) {
    patterns.push({ regex: '^(react|@patternfly/)', message: `${folder}/ has no user interface.` });
  }
  return {
    files: [`src/${folder}/**`],
    ignores: ['**/*.test.*'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
};

export default tseslint.config(
  { ignores: ['dist', '.cache'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: ['error', 'smart'],
      'max-lines': ['error', { max: 400, skipBlankLines: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['src/{ui,console,standalone}/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  Object.entries(MAY_IMPORT).map(([folder, allowed]) => boundary(folder, allowed)),
  {
    files: [`src/{${PURE.join(',')}}/**`],
    ignores: ['**/*.test.*'],
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'process', 'Buffer', 'fetch', 'setTimeout'],
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "NewExpression[callee.name='Date'][arguments.length=0], MemberExpression[object.name='Date'][property.name='now']",
          message: 'The time is handed in.',
        },
      ],
    },
  },
  {
    files: ['**/*.test.*', 'tests/**', 'integration-tests/**'],
    languageOptions: { globals: { ...globals.mocha, cy: 'readonly', Cypress: 'readonly', expect: 'readonly' } },
    rules: { '@typescript-eslint/no-non-null-assertion': 'off', '@typescript-eslint/no-dynamic-delete': 'off' },
  },
);
