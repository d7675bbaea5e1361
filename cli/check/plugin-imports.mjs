// Node module hooks, which resolve a plugin's imports of the kit from the global that plugins.mjs has set.

/** @type {{ kit: string[], extend: string[] }} */
let exported;

/** @type {import('node:module').InitializeHook} */
export const initialize = (names) => void (exported = names);

/** @type {(names: string[], from: string) => { url: string, shortCircuit: true }} */
const moduleOf = (names, from) => ({
  url: `data:text/javascript,export const {${names}} = ${from}`,
  shortCircuit: true,
});

/** @type {import('node:module').ResolveHook} */
export const resolve = (specifier, context, next) => {
  if (specifier === 'hybrid-stage/extend') return moduleOf(exported.extend, 'globalThis.HybridStage.extend');
  if (/^hybrid-stage$|hybrid-stage\.module\.js(\?|$)/.test(specifier))
    return moduleOf(exported.kit, 'globalThis.HybridStage');
  return next(specifier, context);
};
