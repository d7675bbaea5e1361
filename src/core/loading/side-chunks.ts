import { loadSideScript } from './side-script.js';

type Exports = Record<string, unknown>;
type Define = (dependencies: string[], factory: (...modules: unknown[]) => void) => void;
/** A side chunk's file sets a global to such a function, whose body is an AMD module. */
type Chunk = (define: Define, scriptUrl: string) => void;

const chunks = new Map<string, Promise<Exports>>();

/**
 * Loads a part of the classic build from its file beside the script, with the parts that it imports. Only the build
 * calls this (scripts/build/classic-script.mjs).
 * @param build - Names the build, since a chunk fits only the script that it was built with.
 * @param shared - What chunks import that is not a chunk: the script's own exports, and `require`.
 */
export function loadChunk(id: string, build: string, shared: Exports): Promise<Exports> {
  const run = async (): Promise<Exports> => {
    const chunk = await loadSideScript<Chunk>(`${id}.js?v=${build}`, `${id}@${build}`);
    const [dependencies, factory] = await new Promise<Parameters<Define>>((resolve) =>
      chunk((...definition) => resolve(definition), import.meta.url),
    );
    const given: Exports = { ...shared, exports: {} };
    const loads = dependencies.map((other) => Promise.resolve(given[other] ?? loadChunk(other, build, shared)));
    factory(...(await Promise.all(loads)));
    return given.exports as Exports;
  };
  if (!chunks.has(id)) {
    const loading = run();
    loading.catch(() => chunks.delete(id));
    chunks.set(id, loading);
  }
  return chunks.get(id) as Promise<Exports>;
}
