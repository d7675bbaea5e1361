import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../project.mjs';
import { requireModules } from './rewrite.mjs';

const RAPIER = /rapier3d(-simd)?-compat[\\/]dist[\\/]rapier\.mjs$/;

/** How Rapier's `init()` hands its base64 wasm to the loader, which also takes a URL or a promise. */
const INLINE_WASM = /module_or_path:([\w$]+\.toByteArray)\("([^"]+)"\)\.buffer/;

function replaceWasm(name, expressionFor, prelude = '') {
  return {
    name,
    transform(code, id) {
      const build = RAPIER.exec(id);
      if (!build) return null;
      const [found, decode, base64] =
        INLINE_WASM.exec(code) ?? this.error('Rapier no longer inlines its wasm as expected.');
      const wasm = Buffer.from(base64, 'base64');
      const expression = expressionFor(this, { wasm, decode, simd: Boolean(build[1]) });
      // The page hands `wasm.source()` to a worker whose copy of Rapier has none (physics/rapier/hulls/hulls.worker.ts).
      const added = `export const wasm = { source: () => ${expression} };`;
      // No source map: Rapier is published minified, and its text would bring the wasm into the map.
      return {
        code: `${prelude}\n${code.replace(found, 'module_or_path:wasm.source()')}\n${added}`,
        map: { mappings: '' },
      };
    },
    buildEnd: requireModules(RAPIER),
  };
}

/** Moves the wasm into a file, which the kit downloads as it does any other: with retries and a deadline. */
export function downloadedWasm() {
  const prelude = `import { download as downloadWasm } from ${JSON.stringify(join(ROOT, 'src/assets/cache/download.ts'))};
    let wasmBytes;`;
  return replaceWasm(
    'downloaded-wasm',
    (rollup, { wasm, simd }) => {
      const file = rollup.emitFile({
        type: 'asset',
        name: simd ? 'rapier-simd.wasm' : 'rapier-plain.wasm',
        source: wasm,
      });
      return `wasmBytes ?? downloadWasm(new URL(import.meta.ROLLUP_FILE_URL_${file})).then((bytes) => (wasmBytes = bytes))`;
    },
    prelude,
  );
}

/** Leaves the wasm out of a worker, which gets it from the page. Only some workers have Rapier. */
export function handedWasm() {
  return { ...replaceWasm('handed-wasm', () => 'null'), buildEnd: undefined };
}

/** Keeps the wasm inline, gzipped before base64. Plain base64 hides the repeats from a server's gzip, which costs 280 kB. */
export function compressedWasm() {
  return replaceWasm('compressed-wasm', (_rollup, { wasm, decode }) => {
    const bytes = `${decode}("${gzipSync(wasm, { level: 9 }).toString('base64')}")`;
    return `new Response(new Response(${bytes}).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()`;
  });
}
