import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { importOrder } from './scripts/lint/import-order.mjs';
import { noImportCycle } from './scripts/lint/no-import-cycle.mjs';
import { noWallClock } from './scripts/lint/no-wall-clock.mjs';
import { portableMath } from './scripts/lint/portable-math.mjs';

const SOURCE = ['src/**/*.ts'];
/** These folders decide how a run looks, never how it goes. */
const COSMETIC =
  'src/{render,devtools,features/{overlay,sprites,tilemaps,hud,minimap,engine-links,effects,particles,materials,text,lines,decals,water/look,terrain/drawing,audio}}/**';

const kit = {
  rules: {
    'import-order': importOrder,
    'no-import-cycle': noImportCycle,
    'portable-math': portableMath,
    'no-wall-clock': noWallClock,
  },
};

export default defineConfig(
  globalIgnores(['dist/', '.cache/', 'demo/tour/{codemirror,checker}.js']),
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: { eqeqeq: ['error', 'always', { null: 'ignore' }], 'no-var': 'error', 'prefer-const': 'error' },
  },
  {
    files: SOURCE,
    extends: [tseslint.configs.recommendedTypeChecked, lit.configs['flat/recommended'], wc.configs['flat/recommended']],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { kit },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      // An interface that only extends another is how tags and events are merged into the DOM's own maps.
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
      'kit/import-order': 'error',
      'kit/no-import-cycle': 'error',
    },
  },
  { files: SOURCE, ignores: [COSMETIC], rules: { 'kit/portable-math': 'error' } },
  // A map's colliders and objects are part of the simulation.
  { files: ['src/features/tilemaps/{*,drawing/*,collision/*}.ts'], rules: { 'kit/portable-math': 'error' } },
  // The stage, or a session in its place, turns elapsed time into steps.
  {
    files: SOURCE,
    ignores: [COSMETIC, 'src/stage/**', 'src/features/net/session.ts'],
    rules: { 'kit/no-wall-clock': 'error' },
  },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['test/**/*.js'], languageOptions: { globals: { ...globals.browser, ...globals.mocha } } },
  {
    // The Node files among these pass functions to a page.
    files: [
      'cli/**/*.browser.js',
      'cli/play/in-page.mjs',
      'demo/**/*.js',
      'bench/**/*.{js,mjs}',
      'test/{pages,package}/**/*.mjs',
      'scripts/screenshot.mjs',
    ],
    languageOptions: { globals: { ...globals.browser, HybridStage: 'readonly' } },
  },
  // These pages load several classic scripts, which share their top-level names.
  { files: ['demo/{phaser,pixi}/*.js'], languageOptions: { sourceType: 'script' } },
);
