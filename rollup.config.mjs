import { readFileSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { buildName } from './scripts/build/build-name.mjs';
import { classicScript } from './scripts/build/classic-script.mjs';
import { decoders } from './scripts/build/decoders.mjs';
import { extendEntry } from './scripts/build/extend-entry.mjs';
import { partsAtOnce } from './scripts/build/lazy-parts.mjs';
import { litPolicy } from './scripts/build/lit-policy.mjs';
import { minify, minifyFurther } from './scripts/build/minify.mjs';
import { natsClient } from './scripts/build/nats-client.mjs';
import { notices } from './scripts/build/notices.mjs';
import { ownFflate } from './scripts/build/own-fflate.mjs';
import { partList } from './scripts/build/part-list.mjs';
import { usedRapierExports } from './scripts/build/rapier-exports.mjs';
import { compressedWasm, downloadedWasm, handedWasm } from './scripts/build/rapier-wasm.mjs';
import { retriedImports } from './scripts/build/retried-imports.mjs';
import { sideChunks } from './scripts/build/side-chunks.mjs';
import { threeSource } from './scripts/build/three-source.mjs';
import { typescript } from './scripts/build/typescript.mjs';
import { workers } from './scripts/build/workers.mjs';

const ENTRY = 'src/index.ts';
const CLASSIC_ENTRY = 'src/entry.classic.ts';
const { dependencies } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));

const shared = [
  typescript(),
  natsClient(),
  nodeResolve({ browser: true, exportConditions: ['production'] }),
  notices('dist/THIRD-PARTY-NOTICES.txt'),
];

/** A warning here means a broken output, such as an import that was not found. Libraries have cycles, and lint forbids ours. */
function onwarn(warning) {
  if (warning.code !== 'CIRCULAR_DEPENDENCY') throw new Error(warning.message);
}

/** The builds of Rapier are named as their wasm files are. */
function chunkFileNames({ name, facadeModuleId }) {
  const engine = facadeModuleId?.includes('simd') ? 'rapier-simd' : 'rapier-plain';
  return `chunks/${name.includes('rapier3d') ? engine : '[name]'}-[hash].js`;
}

/** For the outputs that have their libraries in them. */
const whole = [threeSource(), ...shared];
const forWorkers = { plugins: [...whole, handedWasm()], onwarn };

/** All that Lit does on import is for its own exports, so each of its modules goes only where those are used. */
const treeshake = { moduleSideEffects: (id) => !/node_modules[\\/]@?lit/.test(id) };

const classic = {
  input: CLASSIC_ENTRY,
  onwarn,
  preserveEntrySignatures: 'allow-extension',
  treeshake,
  plugins: [
    workers('classic', forWorkers),
    classicScript('HybridStage'),
    buildName(),
    ...whole,
    litPolicy(),
    partsAtOnce(ENTRY),
    compressedWasm(),
    partList(['hybrid-stage.plain-engine.js']),
    decoders(),
    minify(),
    minifyFurther(),
  ],
  output: {
    dir: 'dist',
    entryFileNames: 'hybrid-stage.js',
    format: 'amd',
    sourcemap: true,
    ...sideChunks(CLASSIC_ENTRY),
  },
};

/** What the classic script loads for `engine="plain"`. Browsers without SIMD cannot inflate either, so it stays base64. */
const classicPlainEngine = {
  input: '@dimforge/rapier3d-compat',
  onwarn,
  treeshake: false,
  plugins: [...shared, minify()],
  output: {
    file: 'dist/hybrid-stage.plain-engine.js',
    format: 'iife',
    name: 'HybridStagePlainEngine',
    exports: 'named',
  },
};

const browserModule = {
  input: ENTRY,
  onwarn,
  // No chunk may import the entry: a page that adds "?v=2" to its address would run the kit twice.
  preserveEntrySignatures: 'strict',
  treeshake,
  plugins: [
    workers('module', forWorkers),
    ownFflate(),
    buildName(),
    ...whole,
    litPolicy(),
    retriedImports(),
    usedRapierExports(),
    downloadedWasm(),
    partList(),
    decoders(),
    minify(),
    minifyFurther(),
  ],
  output: {
    dir: 'dist',
    entryFileNames: 'hybrid-stage.module.js',
    chunkFileNames,
    assetFileNames: 'chunks/[name]-[hash][extname]',
    sourcemap: true,
  },
};

const forBundlers = {
  input: ENTRY,
  onwarn,
  external: (id) => Object.keys(dependencies).some((name) => id === name || id.startsWith(`${name}/`)),
  plugins: [
    workers('bundler', forWorkers),
    buildName(),
    ...shared,
    retriedImports({ wasmInScript: true }),
    extendEntry(),
  ],
  output: { dir: 'dist/bundler', chunkFileNames: '[name]-[hash].js', sourcemap: true },
};

export default [classic, classicPlainEngine, browserModule, forBundlers];
