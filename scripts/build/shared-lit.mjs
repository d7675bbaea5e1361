import { requireModules } from './rewrite.mjs';

/** Lit's entry, and the two modules behind it that its directives import. The entry exports all that those two do. */
const LIT_CORE = /[\\/](lit[\\/]index|lit-html[\\/]lit-html|reactive-element[\\/]reactive-element)\.js$/;

/**
 * Makes a side script that uses the classic script's copy of Lit. Its global is a function that takes Lit's exports and
 * returns the script's own, which is what src/devtools/parts.classic.ts expects. Directives are still bundled.
 */
export function sharedLit(globalName) {
  return {
    name: 'shared-lit',
    async resolveId(source, importer) {
      const resolved = await this.resolve(source, importer);
      return LIT_CORE.test(resolved?.id ?? '') ? { id: 'lit', external: true } : resolved;
    },
    buildEnd: requireModules(/^lit$/),
    outputOptions: (options) => ({
      ...options,
      format: 'iife',
      name: 'part',
      globals: { lit: 'lit' },
      banner: `var ${globalName} = (lit) => {`,
      footer: 'return part; };',
    }),
  };
}
