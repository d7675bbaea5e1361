import { gzipSync } from 'node:zlib';

const RAPIER = /rapier3d(-simd)?-compat[\\/]dist[\\/]rapier\.mjs$/;

/** How Rapier's `init()` hands its base64 wasm to the loader, which also takes a URL or a promise. */
const INLINE_WASM = /module_or_path:([\w$]+\.toByteArray)\("([^"]+)"\)\.buffer/;

function replaceWasm(name, expressionFor) {
  return {
    name,
    transform(code, id) {
      const build = RAPIER.exec(id);
      if (!build) return null;
      const [found, decode, base64] =
        INLINE_WASM.exec(code) ?? this.error('Rapier no longer inlines its wasm as expected.');
      const wasm = Buffer.from(base64, 'base64');
      const expression = expressionFor(this, { wasm, decode, simd: Boolean(build[1]) });
      // The page hands `wasm.source()` to a worker whose copy of Rapier has none (physics/hulls.worker.ts).
      const added = `export const wasm = { source: () => ${expression} };`;
      return `${code.replace(found, 'module_or_path:wasm.source()')}\n${added}`;
    },
  };
}

/** Moves the wasm into a file, which the browser compiles while it downloads. */
export function streamedWasm() {
  return replaceWasm('streamed-wasm', (rollup, { wasm, simd }) => {
    const file = rollup.emitFile({
      type: 'asset',
      name: simd ? 'rapier-simd.wasm' : 'rapier-plain.wasm',
      source: wasm,
    });
    return `import.meta.ROLLUP_FILE_URL_${file}`;
  });
}

/** Leaves the wasm out. */
export function handedWasm() {
  return replaceWasm('handed-wasm', () => 'null');
}

/** Keeps the wasm inline, gzipped before base64. Plain base64 hides the repeats from a server's gzip, which costs 280 kB. */
export function compressedWasm() {
  return replaceWasm('compressed-wasm', (_rollup, { wasm, decode }) => {
    const bytes = `${decode}("${gzipSync(wasm, { level: 9 }).toString('base64')}")`;
    return `new Response(new Response(${bytes}).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()`;
  });
}
