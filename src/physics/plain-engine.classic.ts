// The classic script has this in place of plain-engine.ts. It uses a script tag, since `import()` is refused on file://.
import type * as Rapier from '@dimforge/rapier3d-compat';

/** The script's name and its global are set in rollup.config.mjs. */
const FILE = 'hybrid-stage.plain-engine.js';
const globals = globalThis as { HybridStagePlainEngine?: typeof Rapier };

/** Lets the second script past a Content Security Policy that allowed the first by its nonce. */
const nonce = document.currentScript?.nonce;

export function importPlainEngine(): Promise<typeof Rapier> {
  return new Promise((resolve, reject) => {
    const script = document.createElement('script');
    script.src = new URL(FILE, import.meta.url).href;
    if (nonce) script.nonce = nonce;
    script.onload = script.onerror = () => {
      script.remove();
      if (globals.HybridStagePlainEngine) resolve(globals.HybridStagePlainEngine);
      else reject(new Error(`could not load ${script.src}; it must be beside hybrid-stage.js`));
    };
    document.head.append(script);
  });
}
